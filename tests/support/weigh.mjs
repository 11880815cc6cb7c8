/** A small number for any item, so that every callback fits after every operator. */
export function weigh(item) {
  if (Array.isArray(item)) return item.reduce((total, part) => (total * 3 + weigh(part)) % 101, 0);
  if (typeof item === 'object') return weigh(Object.values(item ?? {}));
  return typeof item === 'string' ? item.codePointAt(0) : item;
}
