// A queue of batches that goes on in a temporary file once it is large.
import { isBytes } from '../host/realms.js';
import { builtin } from '../node.js';

const MEMORY_BYTES = 16 * 1024 * 1024;
const BYTES_A_CELL = 16;

/** About how much memory the cells take. */
export function weightOf(cells: readonly unknown[]): number {
  let weight = cells.length * BYTES_A_CELL;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (typeof cell === 'string' || isBytes(cell)) weight += cell.length;
  }
  return weight;
}

/** The file has no name once it is open, so no other process finds the rows, and none are left after a crash. */
function openNameless(): number {
  const fs = builtin('fs');
  const path = builtin('path').join(builtin('os').tmpdir(), `millrace-${crypto.randomUUID()}`);
  const file = fs.openSync(path, 'wx+', 0o600);
  fs.unlinkSync(path);
  return file;
}

export class Spool<Batch> {
  private readonly inMemory: [batch: Batch, weight: number][] = [];
  private weight = 0;
  private file: number | undefined = undefined;
  /** Of the batches in the file, which all come after those in memory. */
  private readonly lengths: number[] = [];
  private taken = 0;
  private position = 0;

  push(batch: Batch, weight: number): void {
    if (this.file === undefined && this.weight < MEMORY_BYTES) {
      this.inMemory.push([batch, weight]);
      this.weight += weight;
      return;
    }
    const bytes = builtin('v8').serialize(batch);
    this.file ??= openNameless();
    builtin('fs').writeFileSync(this.file, bytes);
    this.lengths.push(bytes.length);
  }

  shift(): Batch | undefined {
    const [batch, weight = 0] = this.inMemory.shift() ?? [];
    this.weight -= weight;
    const length = this.lengths[this.taken];
    if (batch !== undefined || length === undefined || this.file === undefined) return batch;
    const bytes = new Uint8Array(length);
    builtin('fs').readSync(this.file, bytes, 0, length, this.position);
    this.position += length;
    this.taken++;
    return builtin('v8').deserialize(bytes);
  }

  close(): void {
    if (this.file !== undefined) builtin('fs').closeSync(this.file);
    this.file = undefined;
    this.inMemory.length = 0;
  }
}
