import { best, costRatio, isLimit, isPeer, isSubject } from './comparison.mjs';
import { cost, markdownTable, rowName, times } from './format.mjs';

const names = (contenders) => contenders.map(({ name }) => name);

const isSameScenario = (a, b) => rowName(a) === rowName(b) && a.sites === b.sites;

function targetCells({ measure, goal, covers, against, judge }, scenarios, rows) {
  const isNeeded = (contender) => isSubject(contender) || against(contender);
  const usable = rows.filter(
    (row) => covers(row) && row.failures.length === 0 && best(row, isSubject) && best(row, against),
  );
  const verdict = usable.length > 0 ? judge(usable, against) : undefined;
  if (!verdict) return [measure, goal, '', 'not measured'];

  const isComplete = scenarios.filter(covers).every((scenario) => {
    const measured = names(usable.find((row) => isSameScenario(row, scenario))?.results ?? []);
    return names(scenario.contenders.filter(isNeeded)).every((name) => measured.includes(name));
  });
  const outcome = verdict.met ? 'met' : '**missed**';
  return [measure, goal, verdict.measured, isComplete ? outcome : `${outcome} (partial run)`];
}

function ratioTable(rows) {
  return markdownTable(
    ['Case, source, size', 'Sites', 'millrace', 'Fastest peer', 'Speed against it', 'Time against hand loop'],
    rows.map((row) => {
      const peer = best(row, isPeer);
      return [
        rowName(row),
        row.sites,
        cost(row, best(row, isSubject)),
        peer ? `${peer.name}, ${cost(row, peer)}` : '',
        times(1 / costRatio(row, isPeer)),
        times(costRatio(row, isLimit)),
      ];
    }),
  );
}

function contenderTable(rows) {
  const columns = [...new Set(rows.flatMap((row) => names(row.results)))];
  const costOf = (row, column) =>
    cost(
      row,
      best(row, ({ name }) => name === column),
    );
  return markdownTable(
    ['Case, source, size', 'Sites', ...columns],
    rows.map((row) => [rowName(row), row.sites, ...columns.map((column) => costOf(row, column))]),
  );
}

export function report(title, { scenarios, targets }, rows) {
  const timed = rows.filter(({ measure }) => measure !== 'memory');
  const losses = timed.filter((row) => costRatio(row, isPeer) >= 1);
  const failed = rows.filter(({ failures }) => failures.length > 0);
  const sections = [
    `# ${title}`,
    '## Targets',
    markdownTable(
      ['Measure', 'Target', 'Measured', 'Outcome'],
      targets.map((target) => targetCells(target, scenarios, rows)),
    ),
    '## Cases',
    ratioTable(timed),
    '## Where millrace does not win',
    losses.length > 0 ? ratioTable(losses) : 'None of the cases compared in this run.',
    '## Every contender',
    contenderTable(rows),
  ];
  if (failed.length > 0) {
    sections.push('## Failed', failed.map((row) => `- ${rowName(row)}, sites ${row.sites}`).join('\n'));
  }
  return `${sections.join('\n\n')}\n`;
}
