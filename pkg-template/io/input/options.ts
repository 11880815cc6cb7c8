import * as check from '../../arguments.js';
import type { ReadOptions } from '../types.js';

export const READ_OPTIONS = ['encoding', 'onProgress', 'maxRecordBytes'] as const;

/** Checks what every reader takes, except `encoding`, which the input checks. */
export function checkReadOptions(method: string, { onProgress, maxRecordBytes }: ReadOptions): void {
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    check.refuse(TypeError, method, 'onProgress to be a function', onProgress);
  }
  if (maxRecordBytes !== undefined) check.limit(method, 'maxRecordBytes', maxRecordBytes);
}
