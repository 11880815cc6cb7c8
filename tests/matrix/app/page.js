import { everything } from './pipelines.js';
import { report } from './report.js';

report(everything({ udf: new URL('/udf.js', location.href) }));
