// Generates a CSV, and finds the German cities that order the most. Give a number of rows to try a larger one.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { agg, desc, Stream } from 'millrace';
import { readCsv, writeCsv } from 'millrace/io';

const ROWS = Number(process.argv[2] ?? 2_000_000);
const BAR_WIDTH = 40;
const PLACES = [
  ['DE', 'Berlin'],
  ['FR', 'Lyon'],
  ['DE', 'Köln'],
  ['US', 'Washington, D.C.'],
  ['DE', 'Kiel'],
  ['JP', '京都'],
  ['DE', 'Ulm'],
];

function order(id) {
  const place = id % PLACES.length;
  const [country, city] = PLACES[place];
  return { id, country, city, amount: (id % 100) + place, note: 'Leave it at the "back" door' };
}

function progressBar() {
  let shown = -1;
  return ({ bytes, totalBytes }) => {
    const filled = Math.floor((bytes / totalBytes) * BAR_WIDTH);
    if (filled === shown) return;
    shown = filled;
    const bar = '#'.repeat(filled).padEnd(BAR_WIDTH, '.');
    process.stdout.write(`\r[${bar}] ${(bytes / 1e6).toFixed(1)} MB${bytes === totalBytes ? '\n' : ''}`);
  };
}

const folder = mkdtempSync(join(tmpdir(), 'millrace-'));
try {
  const path = join(folder, 'orders.csv');
  console.log(`Wrote ${await Stream.range(ROWS).map(order).to(writeCsv(path))} orders.`);

  const topCities = readCsv(path, { types: { amount: 'number' }, onProgress: progressBar() })
    .where('country', 'DE')
    .groupBy('city', { total: agg.sum('amount'), orders: agg.count() })
    .orderBy(desc('total'))
    .take(3);
  console.log(`The plan:\n${topCities.explain()}\n`);

  const start = performance.now();
  await topCities.to(writeCsv(process.stdout));
  console.log(`The query took ${Math.round(performance.now() - start)} ms.`);
} finally {
  rmSync(folder, { recursive: true });
}
