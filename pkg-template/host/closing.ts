// Closes what a run holds: iterators, sinks, and streams that it has not opened yet.
import { type Chain, isChain } from '../engine/shape.js';
import { ITERABLE } from '../engine/steps.js';
import { checkedResult, claim, isObject, open } from './opening.js';

/** Why a run is being closed. */
export interface Ending {
  /** Targets abort after a failure, and commit otherwise. */
  readonly failed: boolean;
  readonly error: unknown;
  /** After an abort, nobody waits for a source that is in the middle of a read. */
  readonly hurried: boolean;
}

export const EARLY_EXIT: Ending = { failed: false, error: undefined, hurried: false };

export const failure = (error: unknown, hurried = false): Ending => ({ failed: true, error, hurried });

/** The method that closes millrace's own resources. Unlike `return()`, it says why. */
export const STOP: unique symbol = Symbol();

interface Resource {
  [STOP]?(ending: Ending): unknown;
  return?(): unknown;
  _closeUnopened?(ending: Ending): unknown;
}

/** A source that is already an iterator may hold a resource, so it is closed unread. Any other stays unopened. */
function closeUnopened(stream: Chain & Resource, ending: Ending): unknown {
  if (stream._shape.asynchronous) return stream._closeUnopened?.(ending);
  if (stream._shape.step !== ITERABLE) return close(open(stream, 'close'), ending);
  const source = stream._first;
  if (isChain(source)) return closeUnopened(source, ending);
  if (!isObject(source) || !('next' in source)) return undefined;
  claim(stream, source);
  return close(source, ending);
}

/** Gives a promise where the resource is asynchronous. */
export function close(held: unknown, ending: Ending = EARLY_EXIT): unknown {
  const resource = held as Resource | null | undefined;
  if (resource === undefined || resource === null) return undefined;
  if (isChain(resource)) return closeUnopened(resource, ending);
  if (resource[STOP] !== undefined) return resource[STOP](ending);
  const finish = resource.return;
  return finish === undefined || finish === null ? undefined : checkedResult(finish.call(resource), 'return');
}

/** Closes everything, and then throws the first failure. */
export function closeAll(resources: unknown[]): void {
  for (const [index, resource] of resources.entries()) {
    try {
      close(resource);
    } catch (error) {
      closeAfterError(resources.slice(index + 1), error);
      throw error;
    }
  }
}

export function closeAfterError(resources: unknown[], error: unknown): void {
  for (const resource of resources) {
    try {
      close(resource, failure(error));
    } catch {
      // As in the specification, the error that ended the run is the one that the caller gets.
    }
  }
}

/**
 * Empties the list, by the rules of `closeAll`, or of `closeAfterError` if the ending is a failure. Each close waits
 * for the one before, except in a hurry: then a slow one must not leave the others running.
 */
export async function closeInTurn(resources: unknown[], ending: Ending): Promise<void> {
  let current = ending;
  const closeOne = async (resource: unknown): Promise<void> => {
    try {
      await close(resource, current);
    } catch (error) {
      if (!current.failed) current = failure(error, ending.hurried);
    }
  };
  if (ending.hurried) await Promise.all(resources.splice(0).map(closeOne));
  while (resources.length > 0) {
    const resource = resources.shift();
    if (resource !== undefined) await closeOne(resource);
  }
  if (current !== ending) throw current.error;
}
