// Opens a site in a browser, and gives what app/report.js sends back.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { runtime } from '../../scripts/toolchain.mjs';
import { launchChromium, serve } from '../consumer/chromium.mjs';
import { Project } from '../consumer/project.mjs';

const GIVE_UP_MS = 90_000;

export const pageOf = (script) =>
  `<!doctype html><title>millrace</title><script type="module" src="${script}"></script>`;

export async function chromium(url, fail) {
  const launched = await launchChromium();
  const page = await launched.newPage();
  page.on('pageerror', fail).goto(url).catch(fail);
  return () => launched.close();
}

export async function firefox(url, fail) {
  const { hostname, port } = new URL(url);
  const preferences = {
    // Whatever Firefox would ask of the internet ends at the site's own server.
    'network.proxy.type': 1,
    'network.proxy.http': hostname,
    'network.proxy.http_port': Number(port),
    'network.proxy.ssl': hostname,
    'network.proxy.ssl_port': Number(port),
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
    'network.dns.disabled': true,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'network.trr.mode': 5,
  };
  const profile = new Project();
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${pair.map((each) => JSON.stringify(each))});\n`,
  );
  profile.write({ 'user.js': lines.join('') });
  const child = spawn(runtime('firefox'), ['--headless', '--no-remote', '--profile', profile.folder, url], {
    env: { ...process.env, HOME: profile.folder, MOZ_CRASHREPORTER_DISABLE: '1' },
    stdio: 'ignore',
    // A group of its own, so that its helpers end with it and stop writing to the profile.
    detached: true,
  });
  const exit = once(child, 'exit').then(
    ([code]) => fail(new Error(`Firefox exited with code ${code}.`)),
    fail,
  );
  return () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    return exit;
  };
}

/** `start(receive)` starts a server that passes requests for /outcome to `receive`. */
export async function outcomeFrom(open, start) {
  let settle;
  const outcome = new Promise((resolve, reject) => {
    settle = { resolve, reject };
  });
  const server = await start(async (request, response) => {
    settle.resolve(await text(request));
    response.end();
  });
  const timer = setTimeout(settle.reject, GIVE_UP_MS, new Error('The page reported nothing.'));
  let close;
  try {
    close = await open(`${server.origin}/index.html`, settle.reject);
    return JSON.parse(await outcome);
  } finally {
    clearTimeout(timer);
    await close?.();
    await server.close();
  }
}

export const outcomeOfSite = (open, files, headers) =>
  outcomeFrom(open, (receive) => serve({ ...files, '/outcome': receive }, headers));

/** The scripts and pages in a project's folder, by their URL paths under `prefix`. */
export function filesOf(project, folder, prefix = '') {
  const names = readdirSync(project.path(folder), { recursive: true }).filter((name) =>
    /\.(js|html)$/.test(name),
  );
  return Object.fromEntries(names.map((name) => [`${prefix}/${name}`, project.read(`${folder}/${name}`)]));
}
