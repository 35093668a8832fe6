// From a file's bytes to its cells. All that it imports is loaded on first use.
import { TextDecoder, getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import { split_text } from './delimited.ts';
import { split_json } from './json.ts';
import { Unreadable } from './lines.ts';
import { type Cells, LIMITS, type Note, type TableOptions, problem_of } from './reading.ts';
import { split_workbook } from './workbook.ts';

function decodes_to(bytes: Uint8Array, encoding: string, pattern = /^/): boolean {
  try {
    return pattern.test(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    return false;
  }
}

/** chardet needs more letters than a table of numbers may have, so the two usual ones come first. */
function find_encoding(bytes: Uint8Array): string {
  const sample = bytes.subarray(0, 65_536);
  if (!sample.includes(0)) {
    if (decodes_to(bytes, 'utf-8')) return 'utf-8';
    if (decodes_to(bytes, 'euc-kr', /[가-힣]{2}/)) return 'euc-kr';
  }
  const [guess] = analyse(sample);
  return (guess?.confidence > 30 && normalizeEncoding(guess.name)) || 'windows-1252';
}

async function split(
  file: Uint8Array | string,
  options: TableOptions,
  on_progress: (share: number) => void,
): Promise<Cells> {
  if (file.length > LIMITS.megabytes * 1e6)
    throw new Unreadable('bytes', { limit: LIMITS.megabytes });
  let text = file;
  let encoding: string | undefined;
  if (typeof text !== 'string') {
    const magic = String.fromCharCode(...text.subarray(0, 4));
    if (magic === 'PK\x03\x04') return split_workbook(text, options.sheet);
    if (magic === '\xD0\xCF\x11\xE0') throw new Unreadable('old_workbook');
    encoding = options.encoding ?? getBOMEncoding(text) ?? find_encoding(text);
    if (!normalizeEncoding(encoding)) throw new Unreadable('encoding', { encoding });
    text = new TextDecoder(encoding).decode(text);
  }
  text = text.replace(/^\uFEFF+/, '');
  const start = text.slice(0, 2000).trimStart();
  if (start.includes('\0') || /^(%PDF|<[!?]|<html)/i.test(start)) throw new Unreadable('format');
  const is_json =
    /\.jsonl?$/i.test(options.name ?? '') ||
    /^(\{\s*["}]|\[\s*([[\]{"]|null|NaN|-?[\d.e+-]+\s*,))/.test(start);
  return { ...(is_json ? split_json(text) : split_text(text, on_progress)), encoding };
}

/** Never rejects. */
export function split_file(
  file: Uint8Array | string,
  options: TableOptions,
  on_progress: (share: number) => void = () => undefined,
): Promise<Cells | { problem: Note }> {
  return split(file, options, on_progress).catch((error: unknown) => ({
    problem: error instanceof Unreadable ? error.problem : problem_of('format'),
  }));
}
