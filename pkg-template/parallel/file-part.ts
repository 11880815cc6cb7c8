// Reads one part of a file. It begins and ends where a record seems to begin, and the threads on both sides of a cut
// make the same guess. If the parser is not at the end of a record there, the part takes in the next one as well.
import { ended, type Result } from '../async/reader.js';
import { STOP } from '../host/closing.js';
import type { Exports } from '../io/parsing/instance.js';
import type { PartOfFile } from '../io/parsing/run.js';
import { divider } from './divider.js';
import type { FileSource, Outcome } from './messages.js';
import type { OpenFile } from './open-file.js';
import { countsFromPart } from './packed-errors.js';

const CHUNK_BYTES = 256 * 1024;
const CUT_WINDOWS = [8 * 1024, CHUNK_BYTES];
const COMMA = 0x2c;

/** Undefined where a record is so long that none begins there. Such a part belongs to the one before it. */
export async function cutBefore(
  file: OpenFile,
  { layout, format }: FileSource,
  index: number,
): Promise<number | undefined> {
  const { size, firstSize, partSize, count } = layout;
  if (index === 0 || index === count) return index && size;
  const from = firstSize + (index - 1) * partSize - 1;
  const delimiter =
    format.name === 'csv' ? ((format.settings as { delimiter?: number }).delimiter ?? COMMA) : undefined;
  for (const length of CUT_WINDOWS) {
    const window = await file.read(from, Math.min(size, from + length), new Uint8Array(length));
    const offset = divider.use((exports) => exports.cut(window, delimiter));
    if (offset !== undefined) return offset <= partSize ? from + offset : undefined;
  }
  return undefined;
}

export class PartBytes implements PartOfFile {
  bytes = 0;
  readonly totalBytes = undefined;
  private readonly file: OpenFile;
  private readonly source: FileSource;
  private readonly carried: unknown;
  private readonly report: (outcome: Outcome) => void;
  private readonly buffer = new Uint8Array(CHUNK_BYTES);
  private position: number;
  /** The cut that it is reading up to, and the index of the part that begins there. */
  private limit: number;
  private following: number;
  private parser: [exports: Exports, run: number] | undefined = undefined;

  constructor(
    file: OpenFile,
    part: { file: FileSource; index: number; carried: unknown },
    start: number,
    report: (outcome: Outcome) => void,
  ) {
    this.file = file;
    this.source = part.file;
    this.carried = part.carried;
    this.report = report;
    this.position = start;
    this.limit = start;
    this.following = part.index;
  }

  begin(exports: Exports, run: number): void {
    this.parser = [exports, run];
    exports.beginPart(run, this.position === 0, this.carried);
  }

  async next(): Promise<Result> {
    const { file, source, position } = this;
    const [exports, run] = this.parser as [Exports, number];
    if (position === this.limit) {
      if (position === source.layout.size || (this.bytes > 0 && !exports.needsNextPart(run))) return ended();
      while (this.limit === position)
        this.limit = (await cutBefore(file, source, ++this.following)) ?? position;
    }
    this.position = Math.min(this.limit, position + CHUNK_BYTES);
    this.bytes += this.position - position;
    return { value: await file.read(position, this.position, this.buffer), done: false };
  }

  end(): void {
    const [exports, run] = this.parser as [Exports, number];
    const [lines, carried] = exports.endPart(run) ?? [];
    if (lines === undefined) return;
    this.report({ next: this.following, end: this.position, lines, records: exports.records(run), carried });
  }

  fail(error: unknown): void {
    countsFromPart(error);
  }

  [STOP](): void {}
}
