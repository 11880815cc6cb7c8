// The `h` that the primitives in src/ir/primitive.rs and the loops printed by src/fuse call.
import { Machine } from '../async/machine.js';
import { openAsync } from '../async/opening.js';
import { ended } from '../async/reader.js';
import { breathe, Canceller } from '../async/signals.js';
import { sortAwaiting } from '../async/sort.js';
import { describe } from '../describe.js';
import { type ErrorCode, MillraceError } from '../errors.js';
import { Optional } from '../optional.js';
import { refusePromise, Sink } from '../targets/sink.js';
import { close, closeAfterError } from './closing.js';
import { KeySet } from './key-set.js';
import { arrayValues, isNested, itemsOf, mapperOf, open } from './opening.js';
import { calculate, define, equal, notBothText, order, ownField } from './operations.js';
import { arrange, Order } from './ordering.js';
import { openParts } from './parts.js';
import { SyncRun } from './sync-run.js';
import { addOther, canonical, extreme, holds, mean, total } from './values.js';

const NOT_FOUND = Optional.empty('no item matched in find()');

export const helpers = {
  addOther,
  arrange,
  arrayValues,
  breathe,
  calculate,
  Canceller,
  canonical,
  close,
  closeAfterError,
  define,
  ended,
  equal,
  extreme,
  fail(code: ErrorCode | 'TypeError', template: string, about: unknown): never {
    const message = template.replace('{}', () => describe(about));
    throw code === 'TypeError' ? new TypeError(message) : new MillraceError(code, message);
  },
  found: Optional.found,
  holds,
  identity: (value: unknown): unknown => value,
  isNested,
  itemsOf,
  iteratorPrototype: SyncRun.prototype,
  KeySet,
  machinePrototype: Machine.prototype,
  mapperOf,
  mean,
  notBothText,
  notFound: (): Optional<never> => NOT_FOUND,
  open,
  openAsync,
  openParts,
  Order,
  order,
  ownField,
  refusePromise,
  Sink,
  sortAwaiting,
  total,
};
