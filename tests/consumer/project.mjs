import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/toolchain.mjs';

/** Only a process that would never exit gets this old. */
const GIVE_UP_MS = 180_000;

/** A user's project outside the checkout, removed when the process ends. */
export class Project {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'millrace-consumer-')));

  constructor() {
    process.once('exit', () => rmSync(this.folder, { recursive: true, force: true }));
    this.write({ 'package.json': JSON.stringify({ private: true, type: 'module' }) });
  }

  static async withTarball() {
    const project = new Project();
    const printed = await project.run('npm', ['pack', '--ignore-scripts', '--silent', root]);
    project.tarball = project.path(printed.trim().split('\n').at(-1));
    await project.run('npm', ['install', '--offline', '--no-audit', '--no-fund', project.tarball]);
    return project;
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  write(files) {
    for (const [name, contents] of Object.entries(files)) writeFileSync(this.path(name), contents);
  }

  /** Gives what the command prints. Rejects, with all of its output, unless it exits by itself and with status 0. */
  run(command, args, { env, timeout = GIVE_UP_MS } = {}) {
    const options = { cwd: this.folder, env: { ...process.env, ...env }, timeout };
    return new Promise((resolve, reject) => {
      execFile(command, args, options, (error, stdout) =>
        error
          ? reject(new Error(`${error.killed ? 'Timed out. ' : ''}${error.message}${stdout}`))
          : resolve(stdout),
      );
    });
  }
}
