import { best, costRatio, isLimit, isPeer, isSubject } from './comparison.mjs';
import { cost, markdownTable, rowName, scenarioName, times } from './format.mjs';

const names = (contenders) => contenders.map(({ name }) => name);

function targetCells({ measure, goal, covers, against, judge }, scenarios, rows) {
  const isNeeded = (contender) => isSubject(contender) || against(contender);
  const usable = rows.filter(
    (row) => covers(row) && row.failures.length === 0 && best(row, isSubject) && best(row, against),
  );
  const verdict = usable.length > 0 ? judge(usable, against) : undefined;
  if (!verdict) return [measure, goal, '', 'not measured'];

  const accountedFor = new Map(
    usable.map((row) => [scenarioName(row), [...names(row.results), ...(row.leftOut ?? [])]]),
  );
  const isComplete = scenarios
    .filter((scenario) => covers(scenario) && !scenario.isExtra)
    .every((scenario) =>
      names(scenario.contenders.filter(isNeeded)).every((name) =>
        accountedFor.get(scenarioName(scenario))?.includes(name),
      ),
    );
  const outcome = verdict.met ? 'met' : '**missed**';
  return [measure, goal, verdict.measured, isComplete ? outcome : `${outcome} (partial run)`];
}

export function ratioTable(rows) {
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

function usualSections(rows) {
  const timed = rows.filter(({ measure }) => measure !== 'memory');
  const losses = timed.filter((row) => costRatio(row, isPeer) >= 1);
  return [
    '## Cases',
    ratioTable(timed),
    '## Where millrace does not win',
    losses.length > 0 ? ratioTable(losses) : 'None of the cases compared in this run.',
  ];
}

export function report(title, { scenarios, targets, sectionsOf = usualSections }, rows) {
  const failed = rows.filter(({ failures }) => failures.length > 0);
  const sections = [
    `# ${title}`,
    '## Targets',
    markdownTable(
      ['Measure', 'Target', 'Measured', 'Outcome'],
      targets.map((target) => targetCells(target, scenarios, rows)),
    ),
    ...sectionsOf(rows),
    '## Every contender',
    contenderTable(rows),
  ];
  if (failed.length > 0) {
    sections.push('## Failed', failed.map((row) => `- ${scenarioName(row)}`).join('\n'));
  }
  return `${sections.join('\n\n')}\n`;
}
