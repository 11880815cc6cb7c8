import { Optional, Stream } from 'millrace';
import { shorten } from './format.js';

const ITEMS_SHOWN = 12;
const DEPTH_SHOWN = 3;
const TEXT_SHOWN = 120;

/** A short text for any value, however large or circular. */
export function preview(value: unknown, depth = 0): string {
  if (typeof value === 'string') return JSON.stringify(shorten(value, TEXT_SHOWN));
  if (typeof value === 'function') return 'ƒ';
  if (typeof value !== 'object' || value === null) return shorten(String(value), TEXT_SHOWN);
  if (value instanceof Date) return String(value.toJSON()).replace('T00:00:00.000Z', '');
  if (value instanceof Stream) return 'Stream';
  if (depth === DEPTH_SHOWN) return '…';

  const inner = (item: unknown) => preview(item, depth + 1);
  if (value instanceof Optional) return `Optional(${value.isPresent() ? inner(value.get()) : ''})`;
  if (Array.isArray(value)) return `[${list(value, inner)}]`;
  if (value instanceof Set) return `Set {${list(value, inner)}}`;
  if (value instanceof Map) return `Map {${list(value, ([key, item]) => `${inner(key)} → ${inner(item)}`)}}`;
  return `{${list(Object.entries(value), ([key, item]) => `${shorten(key, TEXT_SHOWN)}: ${inner(item)}`)}}`;
}

function list<T>(items: Iterable<T>, show: (item: T) => string): string {
  return Stream.from(items)
    .take(ITEMS_SHOWN + 1)
    .map((item, index) => (index < ITEMS_SHOWN ? show(item) : '…'))
    .join(', ');
}
