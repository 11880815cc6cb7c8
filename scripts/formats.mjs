// Writes the forms of the package that the export conditions in package.json choose from.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, transform } from 'esbuild';
import { root, runPackageBinary } from './toolchain.mjs';

const ENTRIES = { index: 'index', io: 'io/index', sql: 'sql/index', parallel: 'parallel/index' };
const inTemplate = (path) => join(root, 'pkg-template', path);
const inPackage = (path) => join(root, 'pkg', path);
const wasmOf = (name) => join(root, 'target/glue', name, 'millrace_bg.wasm');
const entryPoints = Object.entries(ENTRIES).map(([out, path]) => ({ in: inTemplate(`${path}.ts`), out }));

function bundle(options) {
  return build({
    absWorkingDir: root,
    entryPoints,
    external: ['pg-cursor'],
    // One copy of the classes serves every entry point.
    splitting: true,
    chunkNames: 'shared-[hash]',
    bundle: true,
    format: 'esm',
    platform: 'neutral',
    target: 'es2022',
    logLevel: 'warning',
    ...options,
  });
}

function writeModules() {
  const worker = { in: inTemplate('parallel/worker.ts'), out: 'worker' };
  return bundle({ entryPoints: [...entryPoints, worker], outdir: inPackage('') });
}

/** workerd compiles no wasm from bytes, so each module's encoded text gives way to an import of its file. */
function writeForWorkerd() {
  const outdir = inPackage('workerd');
  mkdirSync(outdir, { recursive: true });
  const setup = (plugin) => {
    plugin.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path, external: true }));
    plugin.onResolve({ filter: /generated\/\w+\.js$/ }, ({ path }) => {
      const name = basename(path, '.js');
      return existsSync(wasmOf(name)) ? { path: name, namespace: 'compiled' } : undefined;
    });
    plugin.onLoad({ filter: /./, namespace: 'compiled' }, ({ path: name }) => {
      copyFileSync(wasmOf(name), join(outdir, `${name}.wasm`));
      const contents = `export * from './${name}.js'; export { default as encoded } from './${name}.wasm';`;
      return { contents, resolveDir: inTemplate('generated') };
    });
  };
  return bundle({ outdir, plugins: [{ name: 'compiled', setup }] });
}

/** For loaders that cannot `require` a module, such as Jest's. esbuild splits only modules, hence the two steps. */
async function writeCommonJs() {
  const setup = (plugin) =>
    plugin.onResolve({ filter: /\/import-url\.js$/ }, () => ({ path: inTemplate('commonjs/import-url.ts') }));
  const { outputFiles } = await bundle({
    outdir: inPackage('commonjs'),
    outExtension: { '.js': '.cjs' },
    inject: [inTemplate('commonjs/globals.ts')],
    plugins: [{ name: 'commonjs', setup }],
    write: false,
  });
  mkdirSync(inPackage('commonjs'), { recursive: true });
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text, { format: 'cjs', supported: { 'dynamic-import': false } });
    writeFileSync(path, `'use strict';\n${code}`);
  }
}

/** They count as CommonJS, which a module may import too. So a program that has both sees one type for each class. */
function writeDeclarations() {
  const options = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly'];
  runPackageBinary('tsc', ['-p', '.', ...options, '--outDir', inPackage('types')]);
  writeFileSync(inPackage('types/package.json'), '{ "type": "commonjs" }\n');
  for (const [name, path] of Object.entries(ENTRIES))
    writeFileSync(inPackage(`${name}.d.ts`), `export * from './types/${path}.js';\n`);
}

export async function writePackage() {
  await Promise.all([writeModules(), writeForWorkerd(), writeCommonJs()]);
  writeDeclarations();
}
