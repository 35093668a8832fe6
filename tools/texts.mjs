// Gathers a language's texts, which are kept in one file a topic.
import { readFileSync } from 'node:fs';
import { fail, files_under } from './shell.mjs';

export const LANGUAGES = ['en', 'ko'];

/**
 * @param {string} language
 * @returns {Record<string, string>}
 */
export function read_texts(language) {
  /** @type {Record<string, string>} */
  const texts = {};
  for (const file of files_under(`src/texts/${language}`, /\.json$/)) {
    for (const [key, text] of Object.entries(JSON.parse(readFileSync(file, 'utf8')))) {
      if (key in texts) fail(`${file} repeats the text ${key}`);
      texts[key] = text;
    }
  }
  return texts;
}

/**
 * The form that src/texts/texts.hpp reads. `doc.*` serves the generated types only.
 * @param {string} language
 */
export function packed_texts(language) {
  return Object.entries(read_texts(language))
    .filter(([key]) => !key.startsWith('doc.'))
    .map(([key, text]) => `${key}\t${text}\n`)
    .join('');
}

/**
 * A language's texts for each edition of the engine. A first load does without the sentences that
 * only the full engine's algorithms and exercises can say.
 * @param {string} language
 * @param {string[]} ids the algorithms that the basic engine lacks
 */
export function texts_by_edition(language, ids) {
  const told = new RegExp(
    `^((${ids.join('|')})\\.(step|next|legend|figure|warning|error)|by-hand|finding|report\\.page)\\..*\\n`,
    'gm',
  );
  // Only the library, and pages that the element does not draw, say these.
  const all = packed_texts(language).replace(/^(library|stored|homework|notebook)\..*\n/gm, '');
  return { basic: all.replace(told, ''), engine: all.match(told)?.join('') ?? '' };
}
