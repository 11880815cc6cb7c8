// The kinds of typed array that the kernels read.

export type NumberArray = ArrayBufferView & ArrayLike<number> & { set(values: ArrayLike<number>): void };

export interface NumberArrayConstructor {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): NumberArray;
  readonly BYTES_PER_ELEMENT: number;
}

export interface Element {
  /** An index into `Element::ALL` in src/kernels/widen.rs. */
  readonly code: number;
  /** Makes plain views of the source. `subarray` would run the constructor of a user's subclass. */
  readonly source: NumberArrayConstructor;
  /** What the inbox is viewed as. */
  readonly packed: NumberArrayConstructor;
}

let byName: Map<unknown, Element> | undefined;

function listElements(): Map<unknown, Element> {
  const kinds = [
    Float64Array,
    Float32Array,
    Int32Array,
    Uint32Array,
    Int16Array,
    Uint16Array,
    Int8Array,
    Uint8Array,
  ];
  const elements = new Map<unknown, Element>(
    kinds.map((kind, code) => [kind.name, { code, source: kind, packed: kind }]),
  );
  elements.set('Uint8ClampedArray', elements.get('Uint8Array') as Element);
  // Wasm has no half floats, so the copy into the inbox widens them.
  const halves = (globalThis as { Float16Array?: NumberArrayConstructor }).Float16Array;
  if (halves !== undefined) elements.set('Float16Array', { code: 0, source: halves, packed: Float64Array });
  return elements;
}

/** Nothing for bigints or a `DataView`. The tag, unlike the constructor, survives subclassing and other realms. */
export function elementOf(array: ArrayBufferView): Element | undefined {
  byName ??= listElements();
  return byName.get((array as { [Symbol.toStringTag]?: unknown })[Symbol.toStringTag]);
}
