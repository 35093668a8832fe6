// Cuts Pretendard down to the letters that each language needs (web/runtime/ui_module.ts).
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { write } from './output.mjs';
import { cache, root, run } from './shell.mjs';
import { packed_texts } from './texts.mjs';
import { digest, tool } from './toolchain.mjs';

const SCRIPT = join(root, 'tools/subset_font.py');

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i)).join('');

/**
 * @param {string} weight
 * @param {string} text
 * @returns {string} the subset's path in the cache
 */
function subset(weight, text) {
  const source = join(
    root,
    `node_modules/pretendard/dist/public/static/alternative/Pretendard-${weight}.ttf`,
  );
  const letters = [...new Set(text)].sort().join('');
  const path = join(
    cache,
    'fonts',
    `${weight}-${digest(letters + digest(readFileSync(source)) + readFileSync(SCRIPT))}`,
  );
  if (existsSync(path)) return path;
  mkdirSync(join(cache, 'fonts'), { recursive: true });
  const scratch = `${path}.${process.pid}`;
  writeFileSync(scratch, letters);
  run(tool('compiler', 'python'), [SCRIPT, source, scratch, scratch]);
  renameSync(scratch, path);
  return path;
}

/**
 * Writes both weights, with the letters of `text`.
 * @param {string} stem their path in dist/, less the weight and the extension
 * @param {string} text
 */
export function write_subsets(stem, text) {
  write(`${stem}-regular.ttf`, readFileSync(subset('Regular', text)));
  write(`${stem}-bold.ttf`, readFileSync(subset('SemiBold', text)));
}

export function write_fonts() {
  const latin = `${range(0x20, 0x7e)}${range(0xa0, 0xff)}–…×−≤≥²→·√∞`;
  const greek = range(0x391, 0x3c9);
  const en = latin + packed_texts('en');
  const sets = {
    en,
    ko: en + packed_texts('ko'),
    // For users' own words: all Hangul, and accented Latin, Greek and Cyrillic.
    all:
      latin +
      greek +
      range(0x100, 0x24f) +
      range(0x400, 0x45f) +
      range(0x1e00, 0x22ff) +
      range(0x3131, 0x318e) +
      range(0xac00, 0xd7a3),
  };
  for (const [name, text] of Object.entries(sets)) write_subsets(`fonts/${name}`, text);
}
