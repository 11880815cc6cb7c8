// One buffer is kept between runs. Getting fresh memory costs more than reading a small input into it.

let spare: Uint8Array | undefined;

/** It has at least this length, and may hold anything. */
export function borrowBuffer(length: number): Uint8Array {
  const buffer = spare;
  if (buffer === undefined || buffer.length < length) return new Uint8Array(length);
  spare = undefined;
  return buffer;
}

/** Nothing may use it afterwards. */
export function returnBuffer(buffer: Uint8Array | undefined): void {
  if (buffer !== undefined && buffer.length > (spare?.length ?? 0)) spare = buffer;
}
