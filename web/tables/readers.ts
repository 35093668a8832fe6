// Which reader a file needs. Each is a script of its own, with its libraries, and loads on first use.
import { Unreadable } from './lines.ts';
import type { TableOptions } from './options.ts';
import { type Cells, LIMITS, type Note, problem_of } from './reading.ts';

export type ReaderName = 'text' | 'workbook' | 'parquet';

/** The export `split` of the file of that name in this folder. */
export type Split = (
  file: Uint8Array,
  options: TableOptions,
  on_progress: (share: number) => void,
) => Cells | Promise<Cells>;

const MAGIC: Record<string, ReaderName> = {
  'PK\x03\x04': 'workbook',
  '\xD0\xCF\x11\xE0': 'workbook',
  PAR1: 'parquet',
};

/** By the file's first four bytes. */
export const reader_for = (file: Uint8Array): ReaderName =>
  MAGIC[String.fromCharCode(...file.subarray(0, 4))] ?? 'text';

/** Text goes as UTF-8, whatever the options say. Never rejects. */
export async function split_file(
  split: Split,
  file: Uint8Array | string,
  options: TableOptions,
  on_progress: (share: number) => void = () => undefined,
): Promise<Cells | { problem: Note }> {
  try {
    if (file.length > LIMITS.megabytes * 1e6)
      throw new Unreadable('bytes', { limit: LIMITS.megabytes });
    if (typeof file !== 'string') return await split(file, options, on_progress);
    return await split(
      new TextEncoder().encode(file),
      { ...options, encoding: 'utf-8' },
      on_progress,
    );
  } catch (error) {
    // Each script has its own copy of the class `Unreadable`.
    return { problem: (error as Partial<Unreadable>).problem ?? problem_of('format') };
  }
}
