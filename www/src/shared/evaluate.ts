/** Runs a function body in which the names of `scope` are variables. The code on show is then the code that ran. */
export function evaluate<T>(body: string, scope: Record<string, unknown>): T {
  return new Function(...Object.keys(scope), `'use strict'; {\n${body}\n}`)(...Object.values(scope));
}
