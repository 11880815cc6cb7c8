/** An item that left a stage, or that the stage's predicate turned down. */
export interface Mark {
  stage: number;
  column: number;
  text: string;
  dropped: boolean;
  /** The counts of the run at that moment. */
  counts: Counts;
}

export interface Counts {
  calls: number;
  arrays: number;
}

export interface Lane {
  /** The code of each stage, from the source to the terminal. */
  stages: string[];
  /** The first items of a source that is an array, and so exists before the run. */
  given: string[];
  marks: Mark[];
  /** Whether the run went on after the last mark that was kept. */
  truncated: boolean;
  /** The stages that gave a new array. */
  arrayStages: number[];
  counts: Counts;
  /** Missing while the run lasts. */
  ending?: { kind: 'result' | 'note' | 'error'; text: string };
}

export type TraceUpdate = { plan: string } | { side: 'lazy' | 'eager'; lane: Lane };
