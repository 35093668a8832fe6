// The manual's pages, with their headings, links and snippets.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { files_under, path_within, root } from '../../tools/shell.mjs';

/** The kinds of snippet, by the test file that runs them. A `diagram` is the one that cannot run. */
export const KINDS = {
  'contract/manual': ['js', 'python', 'cpp', 'diagram'],
  'browser/manual': ['browser-js', 'html', 'csv', 'json', 'url', 'yaml'],
  'browser/hosts': ['http', 'jsx'],
  'browser/notebook': ['cell'],
  'browser/package': ['sh'],
};

/** As GitHub makes it. */
const anchor_of = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d_ -]/gu, '')
    .replaceAll(' ', '-');

function read_page(found) {
  const name = path_within(root, found);
  const path = join(root, name);
  const tokens = new MarkdownIt({ html: true }).parse(readFileSync(path, 'utf8'), {});
  const snippets = tokens
    .filter(({ type }) => type === 'fence' || type === 'code_block')
    .map(({ info, content, map }) => {
      const [language, file] = info.split(' ');
      const in_browser = language === 'js' && content.includes('document.');
      const kind = in_browser ? 'browser-js' : info === 'python cell' ? 'cell' : language;
      return { kind, file, code: content, place: `${name}:${map[0] + 1}` };
    });
  const anchors = tokens
    .filter((_, i) => tokens[i - 1]?.type === 'heading_open')
    .map(({ content }) => anchor_of(content));
  const links = tokens
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []);
  return { path, name, snippets, anchors, links };
}

export const pages = [join(root, 'README.md'), ...files_under('docs', /\.md$/)].map(read_page);

/** Those of one kind, on some pages or on all. */
export const snippets = (kind, among = pages) =>
  among.flatMap((page) => page.snippets.filter((snippet) => snippet.kind === kind));

/**
 * Makes each line `value; // => expected` throw unless the two are equal as JSON, in which a typed
 * array is a list. The result needs no imports, so it also runs in a browser.
 */
export function with_checks(code) {
  const as_json = (value) =>
    JSON.stringify(value, (_, each) => (ArrayBuffer.isView(each) ? [...each] : each));
  const checked = code.replace(
    /^(.+); \/\/ => (.+)$/gm,
    (line, value, expected) => `{
      const [found, wanted] = [${value}, ${expected}].map(${as_json});
      if (found !== wanted) throw new Error(${JSON.stringify(line)} + ', but it is ' + found);
    }`,
  );
  const unchecked = /^.*; *\/\/ *(=>|[-\d[{'"]|(true|false|null)\b).*$/m.exec(
    checked.replace(/^ *if \(found.*$/gm, ''),
  );
  if (unchecked) throw new Error(`Write a result as "value; // => result": ${unchecked[0]}`);
  return checked;
}
