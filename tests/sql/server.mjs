// A PostgreSQL server of a test's own, on loopback, in a temporary folder.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { postgresPrograms } from '../../scripts/toolchain.mjs';

const NOBODY = 65534;

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Gives `{ settings, stop }`, the settings being those of a pg pool. `stop('immediate')` is a crash. */
export async function startPostgres(parameters = { fsync: 'off' }) {
  const [programs, folder, port] = [
    postgresPrograms(),
    mkdtempSync(join(tmpdir(), 'millrace-pg-')),
    await freePort(),
  ];
  // The server refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  const initialization = [
    '-D',
    folder,
    '-U',
    'millrace',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--locale=C',
    '--no-sync',
  ];
  execFileSync(join(programs, 'initdb'), initialization, options);

  const all = { ...parameters, port, listen_addresses: '127.0.0.1', unix_socket_directories: '' };
  const flags = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const server = spawn(join(programs, 'postgres'), ['-D', folder, ...flags], {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(server, 'exit');
  const crash = () => server.kill('SIGQUIT');
  process.once('exit', crash);
  await new Promise((resolve, reject) => {
    let log = '';
    const watch = (chunk) => {
      log += chunk;
      if (!log.includes('ready to accept connections')) return;
      server.stderr.off('data', watch).resume();
      resolve();
    };
    server.stderr.on('data', watch);
    exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)), reject);
  });
  return {
    settings: { host: '127.0.0.1', port, user: 'millrace', database: 'postgres' },
    async stop(mode = 'fast') {
      server.kill(mode === 'fast' ? 'SIGINT' : 'SIGQUIT');
      await exited;
      process.off('exit', crash);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
