// Builds the records of a batch. src/readers/json/integers.rs describes how big integers are marked in it.

const MARK = '\0';

/** A reviver would be several times slower, and would overflow the stack on a deep record. */
function restoreBigIntegers(records: unknown[]): void {
  const pending: object[] = [records];
  while (pending.length > 0) {
    const holder = pending.pop() as Record<string | number, unknown>;
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const value = holder[key];
      if (typeof value === 'object' && value !== null) pending.push(value);
      else if (typeof value === 'string' && value.startsWith(MARK)) {
        holder[key] = value[1] === MARK ? value.slice(1) : BigInt(value.slice(1));
      }
    }
  }
}

export function recordsOf(text: string): unknown[] {
  const records: unknown[] = JSON.parse(text);
  if (text[0] === ' ') restoreBigIntegers(records);
  return records;
}
