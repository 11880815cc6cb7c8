const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

const mix = (hash, word) => Math.imul(hash ^ (hash >>> 15) ^ word, 0x01000193);

function fold(hash, value) {
  if (typeof value === 'number') {
    double[0] = value;
    return mix(mix(hash, halves[0]), halves[1]);
  }
  if (Array.isArray(value)) return value.reduce(fold, mix(hash, value.length));
  if (typeof value === 'object' && value !== null) {
    if (value instanceof Date) return fold(hash, value.getTime());
    return fold(hash, Symbol.iterator in value ? [...value] : Object.entries(value));
  }
  return [...`${typeof value}:${value}`].reduce((sum, character) => mix(sum, character.codePointAt(0)), hash);
}

/** A short stand-in for a result, so that large ones can be compared across processes. */
export const digest = (value) =>
  typeof value === 'number' ? String(value) : `#${(fold(1, value) >>> 0).toString(16)}`;

export const digestOfResult = ({ answerOf }, result) => digest(answerOf ? answerOf(result) : result);
