// The HTML of a lesson's formulas, figures, exercise and challenge. Blank lines let Markdown into it.
import katex from 'katex';
import { attributes_of } from './lessons_sources.mjs';

/** @import { Figure } from '../lessons/page/types.ts' */
/** @typedef {Record<string, string>} Words one language's part of lessons/page/words.json */

/** What `{% hint %}` and `{% success %}` leave in a challenge's text. */
export const DIVIDER = '<!-- divider -->';

/** @param {string} text */
const quoted = (text) => `"${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

/**
 * Keeps such words as "k-means" and "(1, 2)" on one line.
 * @param {string} html plain text, escaped
 */
export const unbroken = (html) =>
  html.replace(/\bk-\p{L}+\+*|\([−\d.]+, [−\d.]+\)\p{L}*/gu, '<span class="whole">$&</span>');

/**
 * @param {string} tex
 * @param {boolean} displayMode
 */
export function formula(tex, displayMode) {
  const html = katex.renderToString(tex, { displayMode });
  return displayMode ? `<div class="formula">${html}</div>\n` : html;
}

/**
 * @param {string} name
 * @param {Figure} definition
 */
function tag(name, definition) {
  const attributes = Object.entries(attributes_of(definition));
  const written = attributes.map(([key, value]) => `${key}=${quoted(value)}`).join(' ');
  return `<cluster-playground id="${name}" ${written}></cluster-playground>`;
}

/** @param {string} markdown a paragraph, for an attribute, which takes plain text */
const plain = (markdown) => markdown.replace(/\*\*|[`$]/g, '').replaceAll("'", '’');

/**
 * @param {string} name
 * @param {Figure} definition
 * @param {string} caption
 * @param {Words} say
 */
export function figure(name, definition, caption, say) {
  const handled = definition.panels || !definition.readonly;
  return `<figure>
${tag(name, definition)}
<figcaption>

${caption.trim()}

<div>${handled ? `<p class="touch">${say.touch}</p>` : ''}
<a class="open" href="../../index.html">${say.open}</a></div>
</figcaption>
</figure>
`;
}

/**
 * @param {Figure} definition
 * @param {string} text the task, the hint and the words on success, between dividers
 * @param {Words} say
 */
export function challenge(definition, text, say) {
  const [task, hint, success] = text.split(DIVIDER).map((part) => part.trim());
  if (!hint || !success) throw new Error('A challenge needs {% hint %} and then {% success %}.');
  // The first sentence with bold words is the tag's prompt. The text keeps it if more follows.
  const sentences = task.split(/(?<=\.|\.\*\*) /);
  const prompt = sentences.find((sentence) => sentence.includes('**'));
  if (!prompt) throw new Error('A challenge needs its task in bold.');
  if (prompt === sentences.at(-1)) sentences.pop();
  const words = { prompt: plain(prompt), hint: plain(hint), success: plain(success) };
  return `<section class="challenge">
<h2>${say.challenge}</h2>

${sentences.join(' ')}

${figure('challenge', { ...definition, ...words }, '', say)}
</section>
`;
}

/**
 * @param {Figure} definition
 * @param {string} text
 * @param {Words} say
 */
export const exercise = (definition, text, say) => `<h2>${say.exercise}</h2>

${text.trim()}

<figure>
${tag('exercise', definition)}
</figure>
`;
