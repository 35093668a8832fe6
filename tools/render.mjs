// `cluster-playground render`: puts a static picture inside each tag of a page.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { attribute, exercise_of, in_ascii, read_page, rewritten } from './html.mjs';
import { Files } from './inline.mjs';
import { dist } from './shell.mjs';

/** @import { Span, Tag } from './html.mjs' */

const WIDTH = 720;

/** @typedef {typeof import('../web/render/node.ts')} NodeModule */

/** @returns {Promise<NodeModule>} */
export const node_module = () => import(pathToFileURL(join(dist, 'render.node.js')).href);

/** @type {ReturnType<NodeModule['open_renderer']> | undefined} */
let loading;
export const renderer = () => (loading ??= node_module().then((module) => module.open_renderer()));

/**
 * @param {Tag} tag
 * @returns {string}
 */
function nearest_lang(tag) {
  const parent = /** @type {Tag | null} */ (tag.parentNode);
  return attribute(tag, 'lang') || (parent?.attrs ? nearest_lang(parent) : '');
}

/**
 * As the element will be, so that the page does not jump.
 * @param {Tag} tag
 */
function height_of(tag) {
  const styled = /(?:^|[;\s]|--)height:\s*(\d+)px/.exec(attribute(tag, 'style'))?.[1];
  const given = /^(\d+)(px)?$/.exec(attribute(tag, 'height'))?.[1];
  return Number(styled ?? given ?? (/\ball\b/.test(attribute(tag, 'controls')) ? 680 : 520));
}

/**
 * All of a `Figure` but its size.
 * @param {Tag} tag
 * @param {Files} files
 */
export function figure_of(tag, files) {
  /** @param {string} address */
  const read = (address) => {
    const carried = address.startsWith('data:') ? address : files.carry(address.trim());
    if (!carried) throw new Error(`${address}: ${files.left.get(address.trim())}`);
    const [head, ...body] = carried.split(',');
    return Buffer.from(
      decodeURIComponent(body.join()),
      head.endsWith(';base64') ? 'base64' : 'utf8',
    );
  };
  const attributes = Object.fromEntries(tag.attrs.map(({ name, value }) => [name, value]));
  /** @type {'en' | 'ko'} */
  const language = /^ko\b/i.test(nearest_lang(tag)) ? 'ko' : 'en';
  return { attributes, language, read };
}

/**
 * @param {string} page
 * @param {string} out may be the page itself
 * @returns {Promise<{drawn: number, problems: string[]}>}
 */
export async function render(page, out) {
  const [{ picture_code }, { picture }] = await Promise.all([node_module(), renderer()]);
  const { html, tags, raw } = read_page(page);
  const files = Files.of(page, tags);
  /** @type {[Span | undefined | null, () => string][]} */
  const changes = [];
  const problems = [];
  let drawn = 0;
  for (const [index, tag] of tags.entries()) {
    const place = raw[index].sourceCodeLocation;
    if (
      tag.tagName === 'img' &&
      attribute(tag, 'slot') === 'picture' &&
      tag.parentNode?.nodeName === 'cluster-playground'
    )
      changes.push([place, () => '']);
    if (tag.tagName !== 'cluster-playground' || !place?.startTag) continue;
    // Only a browser decodes a photo.
    if (attribute(tag, 'mode') === 'photo') continue;
    // Its picture would be the finished run, which is the answer.
    if (exercise_of(tag) === 'by-hand') continue;
    const height = height_of(tag);
    const { startOffset, endOffset } = place.startTag;
    try {
      const figure = { ...figure_of(tag, files), width: WIDTH, height };
      const code = picture_code(await picture(figure), height);
      changes.push([place.startTag, () => html.slice(startOffset, endOffset) + in_ascii(code)]);
      drawn++;
    } catch (error) {
      problems.push(
        `The tag on line ${place.startLine} has no picture: ${/** @type {Error} */ (error).message}`,
      );
    }
  }
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, rewritten(html, changes), 'latin1');
  return { drawn, problems };
}
