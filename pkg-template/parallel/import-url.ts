// The CommonJS build has commonjs/import-url.ts in place of this file.
export const importUrl = (url: string): Promise<{ default?: unknown }> =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ url);
