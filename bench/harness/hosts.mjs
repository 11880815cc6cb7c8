/** Where programs can be measured. An open host has a `name` that starts with its key, `measure` and `close`. */
export const HOSTS = {
  node: { open: async () => (await import('./process-host.mjs')).openNode() },
  bun: { open: async () => (await import('./process-host.mjs')).openBun() },
  chromium: {
    isBrowser: true,
    open: async () => (await import('./browser-host.mjs')).openBrowser('Chromium'),
  },
  firefox: { isBrowser: true, open: async () => (await import('./browser-host.mjs')).openBrowser('Firefox') },
};
