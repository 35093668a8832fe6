// `cluster-playground inline`: one HTML file, with the element and the tables and pictures of a page.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { lookup } from 'mrmime';
import { ascii_json, attribute, read_page, rewritten } from './html.mjs';
import { dist, fail, files_under } from './shell.mjs';

/** @import { Span, Tag } from './html.mjs' */

const ELEMENT_SCRIPT = /cluster-playground(\.classic|\.whole)?\.js([?#]|$)/;
const REMOTE = /^(https?:)?\/\//i;
/** An address in a `srcset`: it has no spaces, and neither starts nor ends with a comma. */
const CANDIDATE = /(?<=^\s*|,\s+|\d[wx],)[^\s,](\S*[^\s,])?/g;
/** The tags and attributes that name a picture, and those that name any other part of a page. */
const PICTURE = /^(img src|(img|source) srcset|video poster|image href|input src|icon href)$/;
const OTHER = /^((script|iframe|embed|audio|video|source|track) src|stylesheet href|object data)$/;

/** Finds the files that a page names, and keeps account of them. */
export class Files {
  /** @type {Set<string>} */
  carried = new Set();
  /** @type {Map<string, string>} why each address was left as it is */
  left = new Map();
  /** @type {Set<string>} the styles, scripts and media, which a single file cannot carry */
  others = new Set();
  missing = false;

  /**
   * @param {string} page its path
   * @param {Tag[]} tags
   */
  static of(page, tags) {
    const base = tags.find((tag) => tag.tagName === 'base');
    return new Files(page, attribute(base, 'href'));
  }

  /** Says what became of each, and fails the command if one is missing. */
  report() {
    for (const address of this.carried) console.log(`  with ${address}`);
    for (const [address, reason] of this.left) console.error(`Not carried: ${address}: ${reason}.`);
    if (this.missing) process.exitCode = 1;
  }

  /**
   * @param {string} page its path
   * @param {string} base the address in its `<base>`
   */
  constructor(page, base) {
    this.folder = pathToFileURL(`${dirname(resolve(page))}/`);
    this.remote = REMOTE.test(base);
    this.base = this.locate(base, this.folder);
  }

  /**
   * The page's folder stands for the root of its site.
   * @param {string} address
   * @param {URL} base
   */
  locate(address, base) {
    return address.startsWith('/') ? new URL(`.${address}`, this.folder) : new URL(address, base);
  }

  /**
   * @param {string} address
   * @returns {string | undefined} a data URL
   */
  carry(address) {
    if (/^(data:|#|$)/i.test(address)) return undefined;
    if (this.remote || REMOTE.test(address))
      return void this.left.set(address, 'it is on another host, so it needs a connection');
    try {
      const path = fileURLToPath(this.locate(address, this.base));
      if (!statSync(path, { throwIfNoEntry: false })?.isFile())
        throw new Error(`there is no such file as ${path}`);
      const bytes = readFileSync(path).toString('base64');
      this.carried.add(address);
      return `data:${lookup(path) ?? 'application/octet-stream'};base64,${bytes}`;
    } catch (error) {
      this.missing = true;
      return void this.left.set(address, /** @type {Error} */ (error).message);
    }
  }
}

/**
 * For a command whose result could not be edited in place of its page.
 * @param {string} page
 * @param {string} out
 */
export function require_other(page, out) {
  if (resolve(page) === resolve(out)) throw new Error(`${page} would be overwritten.`);
}

/** @param {Record<string, string>} cargo */
export const cargo_code = (cargo) => `self.cluster_playground_files=${ascii_json(cargo)};`;

/**
 * The classic script, with every script that it may load, in Latin-1.
 * @param {Record<string, string>} [cargo] for `carried_text` (web/runtime/assets.ts)
 */
export function whole_element(cargo = {}) {
  const scripts = [
    ...['dist/carried', 'dist/lazy'].flatMap((folder) => files_under(folder, /\.js$/)),
    join(dist, 'cluster-playground.classic.js'),
  ].map((path) => readFileSync(path, 'latin1'));
  const notices = readFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), 'latin1');
  // Inside a <script>, these would end it or hide its end.
  return [cargo_code(cargo), ...scripts, notices.replace(/^/gm, '// ')]
    .join('\n')
    .replace(/<(!--|\/script)/gi, '\\x3C$1');
}

/**
 * The page, in Latin-1, with its tables and pictures inside it.
 * @param {string} page
 * @param {(cargo: Record<string, string>) => string} script_of what replaces the element's script
 */
export function with_files(page, script_of) {
  const { html, tags, raw } = read_page(page);
  const is_own = (/** @type {Tag} */ tag) =>
    tag.tagName === 'script' && ELEMENT_SCRIPT.test(attribute(tag, 'src'));
  const own = tags.find(is_own);
  if (!own) fail(`${page} has no <script> whose src is cluster-playground.js.`);

  const files = Files.of(page, tags);
  const script = attribute(own, 'src');
  /** @type {Record<string, string>} */
  const cargo = { script: REMOTE.test(script) ? script.replace(/^\/\//, 'https://') : '' };
  /** @type {[Span | undefined | null, () => string][]} */
  const changes = [];
  for (const [index, tag] of tags.entries()) {
    const place = raw[index].sourceCodeLocation;
    if (is_own(tag)) changes.push([place, () => (tag === own ? script_of(cargo) : '')]);
    const kind =
      tag.tagName === 'link'
        ? attribute(tag, 'rel')
            .toLowerCase()
            .replace(/.*icon/, 'icon')
        : tag.tagName;
    for (const { name, value } of is_own(tag) ? [] : tag.attrs) {
      const what = `${kind} ${name}`;
      if (what === 'cluster-playground src') {
        const table = files.carry(value.trim());
        if (table) cargo[`table ${value}`] = table;
      } else if (PICTURE.test(what)) {
        const carry = (/** @type {string} */ address) => files.carry(address) ?? address;
        const given = name === 'srcset' ? value.replace(CANDIDATE, carry) : carry(value.trim());
        const text = given.replace(/["&]|[^ -~]/gu, (letter) => `&#${letter.codePointAt(0)};`);
        if (given !== value)
          changes.push([
            place?.attrs?.[name] ?? place?.attrs?.[`xlink:${name}`],
            () => `${name}="${text}"`,
          ]);
      } else if (OTHER.test(what) && !value.startsWith('data:')) {
        files.left.set(value, 'only tables and pictures are carried');
        if (tag.tagName !== 'iframe') files.others.add(value);
      }
    }
  }

  return { html: rewritten(html, changes), files };
}

/**
 * @param {string} page
 * @param {string} out
 */
export function inline(page, out) {
  require_other(page, out);
  const { html, files } = with_files(page, (cargo) => `<script>${whole_element(cargo)}\n</script>`);
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, html, 'latin1');
  console.log(`Wrote ${resolve(out)}`);
  files.report();
}
