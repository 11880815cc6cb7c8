import { serveJob } from '../shared/serve-job.js';
import { race } from './measure.js';

serveJob(race);
