import assert from 'node:assert/strict';
import { test } from 'node:test';
import { node24 } from '../../scripts/toolchain.mjs';
import { asCommonJs, EXPECTED, installedApp, tool } from './app.mjs';

const project = await installedApp();
project.write({
  'pipelines.cjs': asCommonJs(project, 'pipelines.js'),
  'jest.test.cjs': asCommonJs(project, 'sandbox.js'),
  'vitest.test.js': project.read('sandbox.js'),
});

const RUNNERS = {
  Jest: [tool('jest'), '--json', '--no-cache', 'jest.test'],
  Vitest: [tool('vitest'), 'run', '--reporter=default', '--reporter=json', '--globals', 'vitest.test'],
};

for (const [runner, args] of Object.entries(RUNNERS)) {
  for (const node of new Set([process.execPath, node24()])) {
    test(`${runner} with no configuration on ${node}`, async () => {
      await project.run(node, [...args, '--outputFile=report.json'], {
        env: { EXPECTED: JSON.stringify(EXPECTED) },
      });
      const { numPassedTests, numPendingTests } = JSON.parse(project.read('report.json'));
      assert.equal(numPassedTests + numPendingTests, 7);
      // Only Node 24 has node:sqlite.
      assert.ok(numPendingTests <= (node === node24() ? 0 : 1));
    });
  }
}

test("Jest's jsdom environment", async () => {
  const program = `
    const { parseCsv } = require('millrace/io');
    test('a query', () => expect(parseCsv('n\\nä\\nb').where('n', 'ä').toArray()).toStrictEqual([{ n: 'ä' }]));`;
  project.write({ 'dom.test.cjs': program });
  const printed = await project.run(tool('jest'), ['--json', '--no-cache', '--env=jsdom', 'dom.test']);
  assert.equal(JSON.parse(printed).numPassedTests, 1);
});
