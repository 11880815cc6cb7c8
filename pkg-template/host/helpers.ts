// The `h` that the primitives in src/ir/primitive.rs and the loops printed by src/fuse call.
import { describe } from '../describe.js';
import { MillraceError } from '../errors.js';
import { Optional } from '../optional.js';
import { close, closeAfterError } from './closing.js';
import { arrayValues, isNested, itemsOf, mapperOf, open } from './opening.js';
import { openParts } from './parts.js';
import { SyncRun } from './sync-run.js';
import { addOther, canonical, extreme, holds, mean, total } from './values.js';

const failures = {
  nothingToReduce: () => new TypeError('reduce() of an empty stream has no result. Give it a seed.'),
  duplicateKey: (method: string, key: unknown) =>
    new MillraceError(
      'DUPLICATE_KEY',
      `${method}() met the key ${describe(key)} twice. Use toGroups() to keep every item, or distinct(key) first.`,
    ),
};

const NOT_FOUND = Optional.empty('no item matched in find()');

export const helpers = {
  addOther,
  arrayValues,
  canonical,
  close,
  closeAfterError,
  extreme,
  fail(error: keyof typeof failures, method: string, about: unknown): never {
    throw failures[error](method, about);
  },
  found: Optional.found,
  holds,
  identity: (value: unknown): unknown => value,
  isNested,
  itemsOf,
  iteratorPrototype: SyncRun.prototype,
  mapperOf,
  mean,
  notFound: (): Optional<never> => NOT_FOUND,
  open,
  openParts,
  total,
};
