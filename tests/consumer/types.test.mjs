import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/toolchain.mjs';

test('the published types accept what is right and refuse what is wrong', () => {
  const tsc = join(root, 'node_modules', '.bin', 'tsc');
  const { error, status, stdout, stderr } = spawnSync(tsc, ['-p', join('tests', 'types')], {
    cwd: root,
    encoding: 'utf8',
  });
  assert.ifError(error);
  assert.equal(status, 0, `${stdout}${stderr}`);
});
