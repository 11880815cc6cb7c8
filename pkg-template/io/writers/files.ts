// Opens the output for a path, and puts the system's errors into words.
import { MillraceError } from '../../errors.js';
import { builtin } from '../../node.js';
import { appendingOutlet } from './appending.js';
import { existingText } from './existing.js';
import { emptyLayout, type Format, outputFailed } from './format.js';
import { type Outlet, Output } from './output.js';
import { isGzipped, type Place, placeOf } from './places.js';
import { replacingOutlet } from './replacing.js';
import { type Share, Sharing, soleShare } from './sharing.js';
import { streamOutlet } from './stream-outlet.js';

const NO_RIGHT = 'Check the permissions of the file and of its folder.';
const NO_ROOM = 'Make room, or write to another disk.';
const NOT_GZIP = 'It is not a whole gzip file. Repair it, or write another.';
const REMEDIES: Record<string, string> = {
  ENOENT: 'Create its folder first.',
  EISDIR: 'Give the path of a file in it.',
  EACCES: NO_RIGHT,
  EPERM: NO_RIGHT,
  ENOSPC: NO_ROOM,
  EDQUOT: NO_ROOM,
  EFBIG: 'Raise the limit on the size of files, or write several.',
  EPIPE: 'Its reader has gone.',
  Z_BUF_ERROR: NOT_GZIP,
  Z_DATA_ERROR: NOT_GZIP,
};

/** By path and not by target, because a server may well make a target for each connection. */
const appended = new Sharing();

export class FileOutputs {
  private readonly format: Format;
  private readonly path: string;
  private readonly appends: boolean;
  /** Opens the output for a stream, in the way of the target that this belongs to. */
  private readonly shareStream: (open: () => Outlet) => Promise<Share>;

  constructor(format: Format, path: string, appends: boolean, shareStream: FileOutputs['shareStream']) {
    this.format = format;
    this.path = path;
    this.appends = appends;
    this.shareStream = shareStream;
  }

  open(signals: AbortSignal[]): Promise<Share> {
    return this.openPlace(signals).catch(this.explain);
  }

  private async openPlace(signals: AbortSignal[]): Promise<Share> {
    const place = placeOf(this.path);
    if (place.kind !== 'file') return this.shareStream(() => this.explaining(this.device(place)));
    if (this.appends)
      return appended.join(`${this.format.method} ${place.path}`, () => this.extend(place.path));
    const outlet = replacingOutlet(place.path, place.stats, isGzipped(this.path), signals);
    return soleShare(new Output(this.explaining(outlet), emptyLayout()));
  }

  private device(place: Exclude<Place, { kind: 'file' }>): Outlet {
    const stream =
      place.kind === 'device'
        ? builtin('fs').createWriteStream(place.path, { flags: 'a' })
        : process[place.kind];
    return streamOutlet(stream, true, isGzipped(this.path) ? builtin('zlib').gzipSync : undefined);
  }

  private async extend(path: string): Promise<Output> {
    const compresses = isGzipped(this.path);
    const layout = emptyLayout();
    let lead = '';
    if (builtin('fs').statSync(path, { throwIfNoEntry: false })?.size) {
      const { isBlank, lineEnd, isLineOpen } = await existingText(path, compresses);
      Object.assign(
        layout,
        { isEmpty: isBlank, lineEnd },
        isBlank || (await this.format.examine?.(this.path)),
      );
      if (isLineOpen) lead = lineEnd;
    }
    return new Output(this.explaining(await appendingOutlet(path, compresses, lead)), layout);
  }

  private explaining(outlet: Outlet): Outlet {
    return {
      ...outlet,
      write: (text) => outlet.write(text).catch(this.explain),
      commit: () => outlet.commit().catch(this.explain),
    };
  }

  private readonly explain = (error: NodeJS.ErrnoException): never => {
    if (error instanceof MillraceError || typeof error?.code !== 'string') throw error;
    const failure = `${this.format.method}() could not write ${JSON.stringify(this.path)}: ${error.message}.`;
    throw outputFailed(`${failure} ${REMEDIES[error.code] ?? 'Check the path and its disk.'}`, error);
  };
}
