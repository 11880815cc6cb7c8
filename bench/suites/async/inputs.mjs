export { numbers } from '../sync/inputs.mjs';

export async function* generate(values) {
  for (let index = 0; index < values.length; index++) yield values[index];
}

export async function* countTo(end) {
  for (let value = 0; value < end; value++) yield value;
}

export function webStream(values) {
  let index = 0;
  return new ReadableStream({
    pull(controller) {
      if (index < values.length) controller.enqueue(values[index++]);
      else controller.close();
    },
  });
}
