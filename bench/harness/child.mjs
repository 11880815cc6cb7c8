import { pathToFileURL } from 'node:url';
import { timeLong } from './long-timing.mjs';
import { measurePeakMemory } from './peak-memory.mjs';
import { timeWarm } from './warm-timing.mjs';

const [programPath, settingsJson] = process.argv.slice(2);
const settings = JSON.parse(settingsJson);
const own = (program) => program.measure(settings);
const measure = { warm: timeWarm, long: timeLong, memory: measurePeakMemory, own }[settings.measure];
console.log(JSON.stringify(await measure(await import(pathToFileURL(programPath)), settings)));
