// Kept in a global, so that the browser cannot collect it while it waits.
globalThis.worker = new Worker('/page.js', { type: 'module' });
globalThis.worker.onerror = ({ message }) => {
  fetch('/outcome', { method: 'POST', body: JSON.stringify({ workerFailed: message }) });
};
