// From a file's bytes to its cells. All that it imports is loaded on first use.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';
import { split_text } from './delimited.ts';
import { split_json } from './json.ts';
import { Unreadable } from './lines.ts';
import { type Cells, LIMITS, type Note, type TableOptions, problem_of } from './reading.ts';
import { split_workbook } from './workbook.ts';

/**
 * The detector's candidates, and the web's names for them. A table of numbers has too few letters to
 * tell more encodings apart.
 */
const ENCODINGS: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp949: 'euc-kr',
  cp1252: 'windows-1252',
};

function encoding_of(bytes: Uint8Array): string {
  // The detector reads only so far, and a table's first letter outside ASCII may come late.
  const start = bytes.findIndex((byte) => byte === 0 || byte > 127) & ~1;
  const options = { includeEncodings: Object.keys(ENCODINGS), compatNames: false };
  const { encoding } = chardet.detect(bytes.subarray(start), options);
  if (!encoding) throw new Unreadable('format');
  return ENCODINGS[encoding];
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
    encoding = options.encoding ?? encoding_of(text);
    if (!normalizeEncoding(encoding)) throw new Unreadable('encoding', { encoding });
    text = legacyHookDecode(text, encoding);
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
