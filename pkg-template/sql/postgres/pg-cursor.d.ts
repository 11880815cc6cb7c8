// The package has no types of its own. driver.ts describes what is used of it.
declare module 'pg-cursor';
