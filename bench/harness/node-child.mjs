import { pathToFileURL } from 'node:url';
import { measurePeakMemory } from './peak-memory.mjs';
import { timeWarm } from './warm-timing.mjs';

const [programPath, settingsJson] = process.argv.slice(2);
const settings = JSON.parse(settingsJson);
const measure = settings.measure === 'memory' ? measurePeakMemory : timeWarm;
console.log(JSON.stringify(await measure(await import(pathToFileURL(programPath)), settings)));
