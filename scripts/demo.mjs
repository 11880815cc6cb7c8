// `npm run demo` serves the demo, and `npm run demo -- --build` writes it to www/dist. Other arguments go to Vite.
import { buildDemo, runVite } from './demo-site.mjs';
import { run, step } from './toolchain.mjs';

const args = process.argv.slice(2);

run(process.execPath, ['scripts/build.mjs']);
if (args.includes('--build')) {
  buildDemo(args.filter((argument) => argument !== '--build'));
} else {
  step('Serving the demo. Ctrl+C stops it.');
  runVite(args);
}
