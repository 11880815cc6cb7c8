// Closes what a run holds: iterators, and streams that it has not opened yet.
import { type Chain, isChain } from '../engine/shape.js';
import { SYNC } from '../engine/steps.js';
import { checkedResult, claim, isObject, open } from './opening.js';

/** A source that is already an iterator may hold a resource, so it is closed unread. Any other stays unopened. */
function closeUnopened(stream: Chain): unknown {
  if (stream._shape !== SYNC.iterable) return close(open(stream, 'close'));
  const source = stream._first;
  if (isChain(source)) return closeUnopened(source);
  if (!isObject(source) || !('next' in source)) return undefined;
  claim(stream, source);
  return close(source);
}

export function close(resource: unknown): unknown {
  if (isChain(resource)) return closeUnopened(resource);
  const finish = (resource as Iterator<unknown> | undefined)?.return;
  return finish === undefined || finish === null ? undefined : checkedResult(finish.call(resource), 'return');
}

/** Closes everything, and then throws the first failure. */
export function closeAll(resources: unknown[]): void {
  for (const [index, resource] of resources.entries()) {
    try {
      close(resource);
    } catch (error) {
      closeAfterError(resources.slice(index + 1));
      throw error;
    }
  }
}

export function closeAfterError(resources: unknown[]): void {
  for (const resource of resources) {
    try {
      close(resource);
    } catch {
      // As in the specification, the error that ended the run is the one that the caller gets.
    }
  }
}
