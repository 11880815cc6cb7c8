// Checks the options of the JSON readers, and turns them into those of src/readers/json/mod.rs.
import * as check from '../../arguments.js';
import type { Offer } from '../../engine/plan.js';
import { compilesBuilders } from '../parsing/rows.js';
import type { Format } from '../parsing/source.js';
import type { JsonOptions } from './types.js';

const OFFER: Offer = { place: 'the JSON parser', steps: ['where', 'select'], last: [], screens: true };

function segmentsOf(method: string, path: JsonOptions['path']): unknown[] | undefined {
  if (path === undefined) return undefined;
  const needs = "path to be a list of keys, array indexes and '*', such as ['data', '*']";
  if (!Array.isArray(path)) check.refuse(TypeError, method, needs, path);
  return Array.from(path, (segment) => {
    if (segment === '*') return 'each';
    if (typeof segment === 'string' && segment.isWellFormed()) return { key: segment };
    if (typeof segment === 'number' && segment >>> 0 === segment) return { index: segment };
    return check.refuse(TypeError, method, needs, segment);
  });
}

export function jsonFormat(method: string, name: 'json' | 'ndjson', options: JsonOptions): Format {
  const { path, bigIntegers = 'bigint' } = options;
  return {
    name,
    settings: {
      path: segmentsOf(method, path),
      bigIntegers: check.oneOf(method, 'bigIntegers', bigIntegers, ['bigint', 'string', 'number']),
      takesCells: compilesBuilders(),
    },
    offer: OFFER,
  };
}
