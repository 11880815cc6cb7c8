// Runs random plans on a reader, with pushdown and without, and on the items that its text was made from.
//
//   subject  { seed, plan, text, options, skipsBadRecords, items? }
//   item     what a record reads as, or { badLine, column } for one that is malformed
import { AsyncStream, ParseError, Stream } from 'millrace';
import { chunksOf } from './inputs.mjs';
import { assertSameOutcome, runPlan, withPlanInFailure } from './plans.mjs';
import { withoutOptimizer } from './plans-settings.mjs';

export const seeds = Array.from({ length: Number(process.env.MILLRACE_SEEDS ?? 400) }, (_, seed) => seed);

/** The longest fills more than one block of the parser. */
export const LENGTHS = [...Array(5).fill([0, 1, 2, 5, 9, 9, 17, 17, 40, 100]).flat(), 1100];
/** They differ in the order of UTF-8 and of UTF-16, and on both sides of the eight bytes that are compared at once. */
export const TEXTS = ['a', 'a', 'ab', 'B', 'é', '\uffff', '\ufffd', '😀', 'a😀', 'abcdefgh', 'abcdefghi'];

const placeOf = ({ line, column }) => ({ line, column });

/** The places of the bad records count as part of the result. */
async function outcomeOf({ plan, skipsBadRecords }, sourceWith) {
  const skipped = [];
  const onBadRecord = (error) => void skipped.push(placeOf(error));
  const outcome = await runPlan(sourceWith(skipsBadRecords ? { onBadRecord } : {}), plan);
  return { ...outcome, result: [outcome.result, skipped] };
}

function* replay(items, { onBadRecord }) {
  for (const item of items) {
    const place = { line: item.badLine, column: item.column };
    if (place.line === undefined) yield item;
    else if (onBadRecord) onBadRecord(place);
    else throw place;
  }
}

/** Every third subject is read asynchronously, in chunks. */
export async function assertPushdownChangesNothing(subjects, parse, read) {
  const isAsync = ({ seed }) => seed % 3 === 0;
  async function runEach() {
    const outcomes = [];
    for (const subject of subjects) {
      const { seed, text, options } = subject;
      const chunks = () => chunksOf(Buffer.from(text), 20 + (seed % 200));
      const sourceWith = (more) =>
        isAsync(subject) ? read(chunks(), { ...options, ...more }) : parse(text, { ...options, ...more });
      outcomes.push(await withPlanInFailure(subject, () => outcomeOf(subject, sourceWith)));
    }
    return outcomes;
  }
  const asWritten = await withoutOptimizer(runEach);
  const pushed = await runEach();
  for (const [index, subject] of subjects.entries()) {
    await withPlanInFailure(subject, async () => {
      const { error, ...rest } = pushed[index];
      assertSameOutcome(pushed[index], asWritten[index]);
      // Only a reader knows that a column is text for want of a type.
      if (subject.items === undefined || error?.code === 'UNTYPED_COLUMN') return;
      const from = (more) => (isAsync(subject) ? AsyncStream : Stream).from(replay(subject.items, more));
      const actual = { ...rest, error: error instanceof ParseError ? placeOf(error) : error };
      assertSameOutcome(actual, await outcomeOf(subject, from));
    });
  }
}
