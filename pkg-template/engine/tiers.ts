// Picks the loop for a run: the VM, the fused loop that a shape's call sites share, or a busy site's own copy.
import { MillraceError } from '../errors.js';
import { core } from './core.js';
import { canGenerateCode, fusedLoop, requireCodeGeneration } from './fused.js';
import { interpretedLoop } from './interpreted.js';
import { KERNEL_RUN, kernelLoop } from './kernel-loop.js';
import type { Plan } from './plan.js';
import { bound, queryOf } from './query.js';
import { settings } from './settings.js';
import { type Chain, type Shape, type Step, UNKNOWN_SIZE } from './shape.js';
import { type Site, Sites } from './sites.js';
import { ITERATOR } from './steps.js';

export type Loop = (stream: Chain, first: unknown, second: unknown) => unknown;

export interface Report {
  /** How many items the shape's last run handled. */
  work: number;
}

/** A run of fewer items pays back neither compiling a loop nor looking up its call site. */
const SHORT_RUN = 128;
/** After this many runs a shape counts as repeated. */
const INTERPRETED_RUNS = 8;
/** A copy of a loop starts unoptimised, and pays that back after about this many items. */
const BUSY_SITE = 100_000;
/** A run of this many items is optimised on the way, and a new loop costs it little. */
const LONG_RUN = 500_000;
/** In the units of `Shape.spend`. */
const LOOP_COST = 40;

export class Tiers implements Report {
  work = 0;
  private readonly shape: Shape;
  readonly plan: Plan;
  /** The source runs every step but the terminal. */
  readonly isLeftToSource: boolean;
  private readonly stopsEarly: boolean;
  private readonly expands: boolean;
  private readonly yields: boolean;
  private readonly kernels: Loop | undefined;
  private runs = 0;
  private interpreted: Loop | undefined = undefined;
  private source: string | undefined = undefined;
  private shared: Loop | undefined = undefined;
  /** The one site that has run the shared loop, as far as is known. */
  private soleUser: Site<Loop> | undefined = undefined;
  private readonly sites = new Sites<Loop>(() => this.shape.spend(2));

  constructor(shape: Shape) {
    this.shape = shape;
    this.plan = shape.plan();
    const traits = core.use((engine) => engine.traits(this.plan));
    if (typeof traits === 'string') throw new MillraceError('UNKNOWN_FIELD', traits);
    this.kernels = kernelLoop(shape, this);
    this.stopsEarly = (traits & 1) !== 0;
    this.expands = (traits & 2) !== 0;
    this.yields = shape.step === ITERATOR;
    this.isLeftToSource = this.plan.offer !== undefined && (traits & 8) !== 0;
  }

  pick(stream: Chain, terminalArgument: unknown): Loop {
    if (this.kernels !== undefined && stream._size >= KERNEL_RUN) return this.kernels;
    return this.plan.offer === undefined ? this.pickLoop(stream, terminalArgument) : this.querying;
  }

  private readonly querying: Loop = (stream, first, second) =>
    this.pickLoop(stream, first)(bound(stream, queryOf(stream, this.plan, first)), first, second);

  pickLoop(stream: Chain, terminalArgument: unknown): Loop {
    const expected = this.stopsEarly || this.work > stream._size ? this.work : stream._size;
    if (expected < SHORT_RUN && this.shared !== undefined && settings.engine !== 'wasm') {
      this.soleUser = undefined;
      return this.shared;
    }
    if (this.interprets(stream)) {
      this.runs++;
      this.interpreted ??= interpretedLoop(this.plan, this);
      return this.interpreted;
    }
    const site = this.sites.find(stream, terminalArgument);
    if (expected >= SHORT_RUN && stream._size >= LONG_RUN) this.prepareLongRun(site, stream._size);
    site.work += Math.max(0, expected);
    return site.loop ?? (site.work < BUSY_SITE ? this.sharedLoop(site) : this.promote(site));
  }

  interprets(stream: Chain): boolean {
    if (settings.engine === 'wasm') return true;
    if (settings.engine === 'fused') requireCodeGeneration();
    const short = stream._size !== UNKNOWN_SIZE && stream._size < SHORT_RUN && !this.expands;
    return settings.engine === 'auto' && ((short && this.runs < INTERPRETED_RUNS) || !canGenerateCode());
  }

  /** V8 never gets a run out of its middle tier, where a few shorter ones may have left the site's loop. */
  private prepareLongRun(site: Site<Loop>, size: number): void {
    if (this.yields || size <= 4 * site.work) return;
    site.loop = this.compile(true);
    site.work += size;
  }

  private sharedLoop(site: Site<Loop>): Loop {
    this.soleUser = this.shared === undefined || this.soleUser === site ? site : undefined;
    this.shared ??= this.compile();
    return this.shared;
  }

  /** A new copy would start cold, and make the site's `for…of` meet a second class of iterator. */
  private promote(site: Site<Loop>): Loop {
    const adopted = this.soleUser === site ? this.shared : undefined;
    if (adopted !== undefined) this.shared = this.soleUser = undefined;
    site.loop = adopted ?? this.compile();
    return site.loop;
  }

  private compile(isLong = false): Loop {
    this.shape.spend(LOOP_COST);
    const print = (): string => core.use((engine) => engine.fuse(this.plan, isLong));
    if (isLong) return fusedLoop(print(), this);
    this.source ??= print();
    return fusedLoop(this.source, this);
  }
}

function createTiers(shape: Shape): Tiers {
  shape.spend(LOOP_COST);
  shape.tiers = new Tiers(shape);
  return shape.tiers;
}

export function tiersOf(stream: Chain, terminal: Step): Tiers {
  const shape = stream._shape.child(terminal);
  return shape.tiers ?? createTiers(shape);
}

export function run(stream: Chain, terminal: Step, first?: unknown, second?: unknown): unknown {
  return tiersOf(stream, terminal).pick(stream, first)(stream, first, second);
}
