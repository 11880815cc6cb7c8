import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { EXPECTED, installedApp } from './app.mjs';
import { chromium, filesOf, outcomeFrom, outcomeOfSite, pageOf } from './pages.mjs';

const project = await installedApp();
project.write({
  'index.html': pageOf('/main.js'),
  'main.js': "import './page.js'; import './without-cursor.js';",
});

function outcomeOfBundle(folder) {
  const files = { '/index.html': project.read('index.html'), '/udf.js': project.read('udf.js') };
  return outcomeOfSite(chromium, { ...files, ...filesOf(project, folder) });
}

describe('Vite', () => {
  const options = { root: project.folder, configFile: false, logLevel: 'error' };

  test('a build', async () => {
    await vite.build({ ...options, build: { outDir: 'vite' } });
    assert.deepEqual(await outcomeOfBundle('vite'), EXPECTED);
  });

  test('the development server', async () => {
    const outcome = await outcomeFrom(chromium, async (receive) => {
      const reporting = {
        name: 'outcome',
        configureServer: (server) => void server.middlewares.use('/outcome', receive),
      };
      const server = await vite.createServer({
        ...options,
        plugins: [reporting],
        server: { host: '127.0.0.1', port: 0 },
      });
      await server.listen();
      return { origin: new URL(server.resolvedUrls.local[0]).origin, close: () => server.close() };
    });
    assert.deepEqual(outcome, EXPECTED);
  });
});

test('webpack', async () => {
  const stats = await promisify(webpack)({
    mode: 'production',
    context: project.folder,
    entry: './main.js',
    output: { path: project.path('webpack') },
    performance: false,
  });
  const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
  assert.deepEqual(errors, []);
  // webpack warns of each optional package that is absent.
  assert.deepEqual(
    warnings.filter(({ message }) => !message.includes("resolve 'pg-cursor'")),
    [],
  );
  assert.deepEqual(await outcomeOfBundle('webpack'), EXPECTED);
});

describe('esbuild', () => {
  const options = { absWorkingDir: project.folder, bundle: true, format: 'esm', minify: true };
  // esbuild follows no `new Worker()`.
  const worker = 'node_modules/millrace/pkg/worker.js';

  test('for a browser', async () => {
    const { warnings } = await esbuild.build({
      ...options,
      entryPoints: { main: 'main.js', worker },
      outdir: 'web',
    });
    assert.deepEqual(warnings, []);
    assert.deepEqual(await outcomeOfBundle('web'), EXPECTED);
  });

  test('for Node', async () => {
    await esbuild.build({
      ...options,
      entryPoints: { main: 'server.js', worker },
      platform: 'node',
      outdir: 'node',
    });
    assert.deepEqual(JSON.parse(await project.run(process.execPath, ['node/main.js'])), EXPECTED);
  });

  test('for Node as CommonJS, where parallel() says how to find its workers', async () => {
    const commonJs = { format: 'cjs', platform: 'node', outfile: 'bundle.cjs' };
    await esbuild.build({ ...options, ...commonJs, entryPoints: ['server.js'] });
    // A stack trace would quote the bundle's one line.
    const main =
      "process.on('unhandledRejection', (error) => console.log(error.message)); require('./bundle.cjs')";
    assert.match(
      await project.run(process.execPath, ['--input-type=commonjs', '-e', main]),
      /Mark millrace as external/,
    );
  });
});
