// `cluster-playground render`: puts a static picture inside each tag of a page.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { attribute, in_ascii, read_page, rewritten } from './html.mjs';
import { Files } from './inline.mjs';
import { dist } from './shell.mjs';

/** @import { Span, Tag } from './html.mjs' */

const WIDTH = 720;

/** @type {Promise<any> | undefined} */
let loading;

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
  return Number(styled ?? (/\ball\b/.test(attribute(tag, 'controls')) ? 680 : 520));
}

/**
 * @param {string} page
 * @param {string} out may be the page itself
 * @returns {Promise<{drawn: number, problems: string[]}>}
 */
export async function render(page, out) {
  const { draw, picture_code } = await (loading ??= import(
    pathToFileURL(join(dist, 'render.node.js')).href
  ).then(async (module) => ({ ...module, draw: await module.open_renderer() })));
  const { html, tags, raw } = read_page(page);
  const files = new Files(
    page,
    attribute(
      tags.find((tag) => tag.tagName === 'base'),
      'href',
    ),
  );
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
    if (attribute(tag, 'exercise').trim().toLowerCase() === 'by-hand') continue;
    const height = height_of(tag);
    const { startOffset, endOffset } = place.startTag;
    try {
      const attributes = Object.fromEntries(tag.attrs.map(({ name, value }) => [name, value]));
      const language = /^ko\b/i.test(nearest_lang(tag)) ? 'ko' : 'en';
      const code = picture_code(
        await draw({ attributes, language, width: WIDTH, height, read }),
        height,
      );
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
