import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/toolchain.mjs';

const projects = { 'with no platform types': '.', "with Node's types": 'node', 'with the DOM types': 'dom' };

for (const [title, folder] of Object.entries(projects)) {
  test(`the published types accept what is right and refuse what is wrong, ${title}`, () => {
    const tsc = join(root, 'node_modules', '.bin', 'tsc');
    const { error, status, stdout, stderr } = spawnSync(tsc, ['-p', join('tests', 'types', folder)], {
      cwd: root,
      encoding: 'utf8',
    });
    assert.ifError(error);
    assert.equal(status, 0, `${stdout}${stderr}`);
  });
}
