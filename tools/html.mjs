// Finding the tags of a page, so that some can be rewritten and every other byte kept.
import { readFileSync } from 'node:fs';
import { parse } from 'parse5';

/** @typedef {import('parse5').DefaultTreeAdapterTypes.Element} Tag */
/** @typedef {{startOffset: number, endOffset: number}} Span */

/**
 * @param {any} node
 * @returns {Tag[]} in the page's order, with those in templates
 */
const tags_in = (node) =>
  ((node.content ?? node).childNodes ?? []).flatMap((/** @type {any} */ child) =>
    child.tagName ? [child, ...tags_in(child)] : [],
  );

/**
 * @param {Tag | undefined} tag
 * @param {string} name
 */
export const attribute = (tag, name) => tag?.attrs.find((each) => each.name === name)?.value ?? '';

/**
 * Latin-1 passes every byte through, whatever the page's own encoding. Attributes are read from a
 * second parse, in that encoding, which has the same tags.
 * @param {string} page its path
 * @returns {{html: string, tags: Tag[], raw: Tag[]}} `raw` are the `tags` with their places in `html`
 */
export function read_page(page) {
  const bytes = readFileSync(page);
  const html = bytes.toString('latin1');
  const raw = tags_in(
    parse(html.replace(/^\xEF\xBB\xBF/, '   '), {
      sourceCodeLocationInfo: true,
      scriptingEnabled: false,
    }),
  );
  const charset = /<meta[^>]+charset=["']?([\w-]+)/i.exec(html)?.[1];
  const tags = tags_in(parse(new TextDecoder(charset).decode(bytes), { scriptingEnabled: false }));
  return { html, tags, raw };
}

/**
 * @param {string} html
 * @param {[Span | undefined | null, () => string][]} changes
 */
export function rewritten(html, changes) {
  for (const [span, text] of changes.sort(
    ([a], [b]) => (b?.startOffset ?? 0) - (a?.startOffset ?? 0),
  ))
    if (span) html = html.slice(0, span.startOffset) + text() + html.slice(span.endOffset);
  return html;
}

/**
 * The same text for a page in any encoding.
 * @param {string} text
 */
export const in_ascii = (text) =>
  text.replace(/[^\n -~]/gu, (letter) => `&#${letter.codePointAt(0)};`);

/**
 * The same for a value in a script.
 * @param {unknown} value
 */
export const ascii_json = (value) =>
  JSON.stringify(value).replace(
    /[^ -~]|</g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** @param {Tag} tag */
export const exercise_of = (tag) => attribute(tag, 'exercise').trim().toLowerCase();

/** @param {Tag} tag */
export const is_exercise = (tag) =>
  tag.tagName === 'cluster-playground' && ['by-hand', 'goal'].includes(exercise_of(tag));

/** @param {Tag[]} tags those of a page */
export function title_of(tags) {
  const text = tags.find((tag) => tag.tagName === 'title')?.childNodes[0];
  return text && 'value' in text ? text.value.trim() : '';
}
