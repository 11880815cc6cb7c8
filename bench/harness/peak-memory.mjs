import { existsSync, readFileSync } from 'node:fs';
import { digest } from './digest.mjs';

const STATUS = '/proc/self/status';

// On Linux a child inherits its parent's maxRSS, which would hide any growth below that.
function peakKibibytes() {
  if (!existsSync(STATUS)) return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1]);
}

/** The process's peak resident megabytes after one call. */
export async function measurePeakMemory({ sites, createInput }, { size }) {
  const result = await sites[0](await createInput(size));
  return { samples: [(peakKibibytes() * 1024) / 1e6], answer: digest(result) };
}
