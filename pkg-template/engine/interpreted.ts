// Drives the VM in src/vm. It gives the same three kinds of loop as the printer in src/fuse.
import { Machine } from '../async/machine.js';
import { ended } from '../async/reader.js';
import { closeAfterError } from '../host/closing.js';
import { DONE, IDLE, RUNNING, SyncRun } from '../host/sync-run.js';
import { type Core, core, vm } from './core.js';
import type { Plan } from './plan.js';
import type { Chain } from './shape.js';
import type { Loop, Report } from './tiers.js';

/** `Pause` in src/vm/mod.rs. */
const RETURNED = 0;
const YIELDED = 1;
const AWAITING = 2;
const THREW = 3;

const SLOTS = 256;
/** The program in each of the VM's slots. One that has lost its slot is loaded again when it next runs. */
const occupants: (Program | undefined)[] = [];
let nextSlot = 0;

class Program {
  private readonly plan: Plan;
  private loadedInto: Core | undefined = undefined;
  private slot = 0;
  frame: unknown[] = [];
  held: number[] = [];
  reading = 0;
  work = 0;

  constructor(plan: Plan) {
    this.plan = plan;
    this.load();
  }

  private load(): void {
    const slot = nextSlot;
    nextSlot = (slot + 1) % SLOTS;
    [this.frame, this.held, this.reading, this.work] = core.use((engine) => engine.load(this.plan, slot));
    occupants[slot] = this;
    this.slot = slot;
    this.loadedInto = core.instance();
  }

  resume(frame: unknown[], position: number): number {
    const instance = core.instance();
    if (this.loadedInto !== instance || occupants[this.slot] !== this) this.load();
    const outer = vm.frame;
    vm.frame = frame;
    try {
      return instance.resume(this.slot, position);
    } catch (error) {
      core.shared = undefined;
      throw error;
    } finally {
      vm.frame = outer;
    }
  }
}

/** One run of a program. */
class Execution {
  private readonly program: Program;
  private readonly report: Report;
  private position = 0;
  readonly frame: unknown[];

  constructor(program: Program, report: Report, stream: Chain, first: unknown, second: unknown) {
    this.program = program;
    this.report = report;
    this.frame = program.frame.slice();
    this.frame[1] = stream;
    this.frame[2] = first;
    this.frame[3] = second;
  }

  /** Runs to the next pause and tells which it was. Its value is in the frame's first cell. */
  advance(): number {
    const answer = this.program.resume(this.frame, this.position);
    const pause = answer & 3;
    if (pause === THREW) throw this.frame[0];
    this.position = answer >>> 2;
    if (pause === RETURNED) this.reportWork();
    return pause;
  }

  private reportWork(): void {
    this.report.work = this.frame[this.program.work] as number;
  }

  reading(): unknown {
    return this.frame[this.program.reading];
  }

  held(): unknown[] {
    this.reportWork();
    return this.program.held.map((cell) => this.frame[cell]);
  }
}

function finish(execution: Execution): unknown {
  try {
    execution.advance();
  } catch (error) {
    closeAfterError(execution.held(), error);
    throw error;
  }
  return execution.frame[0];
}

class InterpretedIterator extends SyncRun {
  private readonly execution: Execution;

  constructor(execution: Execution) {
    super();
    this.execution = execution;
    execution.advance();
  }

  held(): unknown[] {
    return this.execution.held();
  }

  next(): IteratorResult<unknown> {
    if (this.state === IDLE) {
      this.state = RUNNING;
      try {
        if (this.execution.advance() === YIELDED) {
          this.state = IDLE;
          return { value: this.execution.frame[0], done: false };
        }
      } catch (error) {
        this.abandon(error);
        throw error;
      }
      this.state = DONE;
    }
    this.refuseReentry();
    return { value: undefined, done: true };
  }
}

class InterpretedMachine extends Machine {
  private readonly execution: Execution;
  private readonly yields: boolean;

  constructor(execution: Execution, yields: boolean) {
    super();
    this.execution = execution;
    this.yields = yields;
    if (yields) execution.advance();
  }

  held(): unknown[] {
    return this.execution.held();
  }

  reading(): unknown {
    return this.execution.reading();
  }

  async step(): Promise<unknown> {
    const { execution } = this;
    const { frame } = execution;
    this.state = RUNNING;
    try {
      let pause = execution.advance();
      for (; pause === AWAITING; pause = execution.advance()) {
        frame[0] = await frame[0];
        if (this.state === DONE) return ended();
      }
      this.state = pause === YIELDED ? IDLE : DONE;
      if (pause === YIELDED) return { value: frame[0], done: false };
      return this.yields ? ended() : frame[0];
    } catch (error) {
      return this.fail(error);
    }
  }
}

export function interpretedLoop(plan: Plan, report: Report): Loop {
  const program = new Program(plan);
  const yields = plan.steps.at(-1)?.name === 'iterator';
  return (stream, first, second) => {
    const execution = new Execution(program, report, stream, first, second);
    if (plan.asynchronous) return new InterpretedMachine(execution, yields);
    return yields ? new InterpretedIterator(execution) : finish(execution);
  };
}
