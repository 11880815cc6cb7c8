import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { everything, ORDERS } from './pipelines.js';

writeFileSync('orders.csv', ORDERS);
everything({ file: 'orders.csv', udf: pathToFileURL('udf.js') }).then((outcome) =>
  console.log(JSON.stringify(outcome)),
);
