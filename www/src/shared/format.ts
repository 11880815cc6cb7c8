const whole = new Intl.NumberFormat('en');
const rounded = new Intl.NumberFormat('en', {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
} as Intl.NumberFormatOptions);
const rough = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const formatCount = (count: number) => whole.format(count);
export const formatNumber = (value: number) => rounded.format(value);
export const formatRoughly = (value: number) => rough.format(value);
export const counted = (count: number, noun: string) =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

function inLargestUnit(value: number, units: string[]): string {
  const power = Math.min(Math.max(Math.floor(Math.log10(value) / 3), 0), units.length - 1);
  return `${formatRoughly(value / 1000 ** power)} ${units[power]}`;
}

export const formatBytes = (bytes: number) => inLargestUnit(bytes, ['B', 'kB', 'MB', 'GB']);
export const formatDuration = (ms: number) => inLargestUnit(ms * 1e6, ['ns', 'µs', 'ms', 's']);

export const shorten = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

export const describeError = (error: unknown) =>
  error instanceof Error ? `${error.name}: ${error.message}` : String(error);
