// The numbers in a lesson's Markdown. Each is followed by the name of its fact: `8.525{#inertia}`.
import assert from 'node:assert/strict';
import { FACT_MARK } from '../../tools/lessons_sources.mjs';

const WORDS = new Map(
  [
    'zero none no',
    'one 한 하나',
    'two both 두 둘',
    'three 세 셋',
    'four 네 넷',
    'five 다섯',
    'six 여섯',
    'seven 일곱',
    'eight 여덟',
    'nine 아홉',
    'ten 열',
    'eleven 열한',
    'twelve 열두',
  ].flatMap((words, value) => words.split(' ').map((word) => [word, value])),
);

const NUMBER = String.raw`(?:(?<![\p{L}\d)])[-−])?\d+(?:,\d{3})*(?:\.\d+)?(?:\\?%)?`;
const LIST = String.raw`\(${NUMBER}(?:, ${NUMBER})+\)`;
const WORD = String.raw`(?<!\p{L})(?:${[...WORDS.keys()].join('|')})`;
const MARKED = new RegExp(`(${LIST}|${NUMBER}|${WORD})${FACT_MARK.source}`, 'giu');
const SPELT = 'three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand';
const STRAY = new RegExp(String.raw`.{0,20}(?:\d|\{#|\b(?:${SPELT})\b).{0,20}`, 'gi');

/** Each marked number, or list of them in brackets, as `{ printed, fact }`. */
export function marked_numbers(markdown) {
  return [...markdown.matchAll(MARKED)].map(([, printed, fact]) => ({ printed, fact }));
}

/**
 * The numbers that have no mark, and the marks that have no number, each with the words around it.
 * Notation needs none: a list's numbering, a tag, a link's address, a lesson's number in a link to
 * it, a name such as L2, and 0, 1 or 2 in a formula. Nor do the words "one" and "two".
 */
export function unmarked_numbers(markdown) {
  const rest = markdown
    .replace(MARKED, '_')
    .replace(/^\d+\. |\{%.*?%\}/gm, '')
    .replace(/\[(?:lesson )?(\d+)강?\]\(0?\1-[\w-]+\.html\)|\]\([\w-]+\.html\)/gi, '')
    .replace(/\$\$.*?\$\$|\$.*?\$/gs, (tex) => tex.replace(/(?<![\d.])[012](?!\.?\d)/g, ''));
  return rest.replace(/\b[A-Z]\d\b/g, '').match(STRAY) ?? [];
}

/** Asserts that a value, rounded to as many places as are printed, is what is printed. */
export function assert_printed(printed, value, what) {
  const parts = printed.startsWith('(') ? printed.slice(1, -1).split(', ') : [printed];
  const values = typeof value === 'object' ? Array.from(value) : [value];
  const message = `${what}: the text says ${printed}, but the value is ${values.join(', ')}`;
  assert.equal(values.length, parts.length, message);
  parts.forEach((part, i) => {
    const word = WORDS.get(part.toLowerCase());
    if (word !== undefined) return assert.equal(values[i], word, message);
    const digits = part.replace('−', '-').replace(/[,\\%]/g, '');
    const places = digits.split('.')[1]?.length ?? 0;
    const exact = part.endsWith('%') ? values[i] * 100 : values[i];
    assert.ok(Math.abs(exact - Number(digits)) <= 0.5000001 * 10 ** -places, message);
  });
}
