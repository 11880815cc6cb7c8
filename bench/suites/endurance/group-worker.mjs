import { parentPort, workerData } from 'node:worker_threads';
import { timeRounds } from './application.mjs';

const { programUrl, size, start, end } = workerData;
const { sites, createInput } = await import(programUrl);
const [group, input] = [sites.slice(start, end), createInput(size)];
// Twice, like the pipelines that run together.
timeRounds(group, input);
parentPort.postMessage(timeRounds(group, input));
