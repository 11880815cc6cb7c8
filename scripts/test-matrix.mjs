// `npm run test:matrix` builds the package and runs it on every platform. With names of files in tests/matrix, as in
// `npm run test:matrix -- browsers size`, it runs only those, on the package as last built.
import { browser, ensureDependencies, node24, nodeTest, run, runtime, step } from './toolchain.mjs';

const only = process.argv.length > 2 ? process.argv.slice(2) : undefined;

ensureDependencies();
ensureDependencies('tests/matrix');
// Installed here, where progress is visible: the test runner holds back a file's output.
browser();
node24();
for (const name of ['deno', 'firefox']) runtime(name);
// Its install script puts the program in place. conda-forge's 1.3.11 crashes when any worker is terminated.
run('npm', ['rebuild', '--silent', '--prefix', 'tests/matrix', 'bun']);
if (only === undefined) run(process.execPath, ['scripts/build.mjs']);

step('Testing the packed package on each platform');
// One file at a time, because `npm pack` before npm 11 rebuilds pkg/ even under --ignore-scripts.
nodeTest(process.execPath, ['--test-concurrency=1'], 'tests/matrix', { only });
