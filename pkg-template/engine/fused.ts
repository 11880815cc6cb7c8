// Turns the text that src/fuse prints into functions.
import { MillraceError } from '../errors.js';
import { helpers } from '../host/helpers.js';
import type { Loop, Report } from './tiers.js';

let allowed: boolean | undefined;
let copies = 0;

/** Asks once, because a page files a report for each refusal. */
export function canGenerateCode(): boolean {
  if (allowed === undefined) {
    try {
      new Function('');
      allowed = true;
    } catch (error) {
      // A full stack says nothing about the policy.
      if (error instanceof RangeError) throw error;
      allowed = false;
    }
  }
  return allowed;
}

export function requireCodeGeneration(): void {
  if (canGenerateCode()) return;
  throw new MillraceError(
    'CODE_GENERATION_FORBIDDEN',
    "The engine is set to 'fused', but this runtime forbids generating code. Use configure({ engine: 'auto' }), or " +
      "allow 'unsafe-eval'.",
  );
}

/** Engines share type feedback between functions of equal text, so each copy is numbered. */
export function fusedLoop(source: string, report: Report): Loop {
  return new Function('h', 'p', `${source}//${copies++}`)(helpers, report);
}
