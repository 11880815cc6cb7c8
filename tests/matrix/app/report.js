export async function report(running) {
  const outcome = await running.catch(({ code, message }) => ({ code, message }));
  await fetch('/outcome', { method: 'POST', body: JSON.stringify(outcome) });
}
