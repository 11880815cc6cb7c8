import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/toolchain.mjs';
import { Project } from '../consumer/project.mjs';
import { addApp, EXPECTED } from './app.mjs';

test('the last commit installs from a git URL, builds and runs', async () => {
  const project = addApp(new Project());
  const args = ['install', '--prefer-offline', '--no-audit', '--no-fund', `git+${pathToFileURL(root)}`];
  await project.run('npm', args, { timeout: 1_200_000 });
  assert.deepEqual(JSON.parse(await project.run(process.execPath, ['server.js'])), EXPECTED);
});
