export const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** Lets everything happen that waits for neither a timer, a gate nor the network. */
export async function quiet() {
  for (let turn = 0; turn < 4; turn++) await nextTurn();
}

export const never = () => new Promise(() => {});

export function deferred() {
  const gate = {};
  gate.promise = new Promise((resolve, reject) => Object.assign(gate, { resolve, reject }));
  return gate;
}

export async function isPending(promise) {
  let pending = true;
  const settle = () => {
    pending = false;
  };
  promise.then(settle, settle);
  await quiet();
  return pending;
}
