// From bytes to text, by Firefox's detector.
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { EncodingDetector } from 'chardetng-wasm';
import { Unreadable } from './lines.ts';
import type { TableOptions } from './options.ts';

/** The detector takes a tenth of a second for each megabyte. */
const SAMPLE_BYTES = 100_000;

/**
 * The detector's hint, which is a country's domain. Korean gives none: its files are known without
 * it, and with it Japanese, Chinese and German ones are misread.
 */
function region_of(language = globalThis.navigator?.language ?? 'en'): string | undefined {
  if (/^ko\b/i.test(language)) return undefined;
  try {
    return new Intl.Locale(language).maximize().region?.toLowerCase();
  } catch {
    return undefined;
  }
}

function detect(bytes: Uint8Array, language?: string): string {
  // A table's first letter outside ASCII may come late.
  let first = 0;
  while (first < bytes.length && bytes[first] < 128) ++first;
  const start = first < bytes.length ? Math.max(first - 100, 0) : 0;
  const detector = EncodingDetector.new();
  detector.feed(bytes.subarray(start, start + SAMPLE_BYTES), start + SAMPLE_BYTES >= bytes.length);
  const region = region_of(language);
  // A few syllables of CP949 with a rare one among them also pass for Big5. Longer Big5 cannot be CP949.
  const doubtful =
    detector.guess(region, true) === 'Big5' && !['tw', 'hk', 'mo'].includes(region ?? '');
  const encoding = detector.guess(doubtful ? 'kr' : region, true);
  detector.free();
  return encoding;
}

/** A byte order mark outranks both the detector and the options. */
export function decode(
  bytes: Uint8Array,
  options: TableOptions,
): { text: string; encoding: string } {
  const label = getBOMEncoding(bytes) ?? options.encoding ?? detect(bytes, options.language);
  const encoding = normalizeEncoding(label);
  if (!encoding) throw new Unreadable('encoding', { encoding: label });
  return { text: legacyHookDecode(bytes, encoding).replace(/^\uFEFF+/, ''), encoding };
}
