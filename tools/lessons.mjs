// Writes the course to dist/lessons/. Run alone, it rebuilds just that.
import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
// @ts-expect-error Eleventy ships no types.
import Eleventy from '@11ty/eleventy';
import { tex } from '@mdit/plugin-tex';
import { build } from 'esbuild';
import { PICTURES } from '../lessons/pictures.mjs';
import { write_subsets } from './fonts.mjs';
import * as markup from './lessons_markup.mjs';
import { picture_svg } from './lessons_pictures.mjs';
import { FACT_MARK, LESSONS, bundle_script, course, figures_of } from './lessons_sources.mjs';
import { write } from './output.mjs';
import { dist, files_under } from './shell.mjs';
import { LANGUAGES } from './texts.mjs';

/** @typedef {{inputPath: string, fileSlug: string, filePathStem: string}} Page Eleventy's */

const out = join(dist, 'lessons');
const words = JSON.parse(readFileSync(join(course, 'page/words.json'), 'utf8'));

const figures = Object.fromEntries(
  await Promise.all(LESSONS.map(async (lesson) => [lesson, await figures_of(lesson)])),
);

/** @param {Page} page */
const language_of = (page) => basename(dirname(page.inputPath));

/**
 * The axes' names are words, so they stand in the text of each language.
 * @param {import('../lessons/page/types.ts').Figure} figure
 * @param {string} [columns]
 */
const with_axes = (figure, columns) => (columns ? { ...figure, columns } : figure);

/** Each lesson's SVG, by the library that was last built. */
async function draw_pictures() {
  const { load } = await import(pathToFileURL(join(dist, 'library.node.js')).href);
  const ml = await load();
  const draw = (/** @type {string} */ lesson) => {
    if (!PICTURES[lesson]) throw new Error(`lessons/pictures.mjs has no picture of ${lesson}.`);
    return [lesson, picture_svg(PICTURES[lesson](ml))];
  };
  return Object.fromEntries(LESSONS.map(draw));
}

/** @param {any} eleventy its configuration */
function configure(eleventy) {
  eleventy.addGlobalData('pictures', draw_pictures);
  eleventy.setTemplateFormats('md');
  eleventy.setIncludesDirectory('page');
  eleventy.addGlobalData('layout', 'layout.liquid');
  eleventy.addGlobalData('words', words);
  eleventy.addGlobalData('eleventyComputed', {
    permalink: (/** @type {{page: Page}} */ { page }) => `${page.filePathStem}.html`,
    lang: (/** @type {{page: Page}} */ { page }) => language_of(page),
    number: (/** @type {{page: Page}} */ { page }) => parseInt(page.fileSlug) || undefined,
  });
  for (const language of LANGUAGES) {
    eleventy.addCollection(language, (/** @type {any} */ pages) =>
      LESSONS.flatMap((lesson) => pages.getFilteredByGlob(`**/${language}/${lesson}.md`)),
    );
  }
  eleventy.amendLibrary('md', (/** @type {import('markdown-it').default} */ markdown) => {
    markdown.set({ typographer: true }).use(tex, { render: markup.formula });
    markdown.renderer.rules.text = (tokens, at) =>
      markup.unbroken(markdown.utils.escapeHtml(tokens[at].content));
  });
  eleventy.addPreprocessor('facts', 'md', (/** @type {unknown} */ _, /** @type {string} */ text) =>
    text.replace(FACT_MARK, ''),
  );

  /** @type {Record<string, number>} how many figures each page has so far */
  const counts = {};
  eleventy.addPairedShortcode(
    'figure',
    /** @type {(this: {page: Page}, caption: string, name: string, columns?: string) => string} */
    function (caption, name, columns) {
      const { inputPath, fileSlug } = this.page;
      const say = words[language_of(this.page)];
      const number = (counts[inputPath] = (counts[inputPath] ?? 0) + 1);
      const definition = figures[fileSlug][name];
      if (!definition) throw new Error(`lessons/figures/${fileSlug}.ts has no figure "${name}".`);
      return markup.figure(
        name,
        with_axes(definition, columns),
        `<b>${say.figure} ${number}.</b> ${caption.trim()}`,
        say,
      );
    },
  );
  eleventy.addPairedShortcode(
    'challenge',
    /** @type {(this: {page: Page}, text: string, columns?: string) => string} */
    function (text, columns) {
      const { challenge } = figures[this.page.fileSlug];
      return markup.challenge(with_axes(challenge, columns), text, words[language_of(this.page)]);
    },
  );
  eleventy.addPairedShortcode(
    'exercise',
    /** @type {(this: {page: Page}, text: string) => string} */
    function (text) {
      const { exercise } = figures[this.page.fileSlug];
      return markup.exercise(exercise, text, words[language_of(this.page)]);
    },
  );
  for (const name of ['hint', 'success']) eleventy.addShortcode(name, () => markup.DIVIDER);
}

async function write_style() {
  await build({
    entryPoints: [join(course, 'page/style.css')],
    outdir: out,
    bundle: true,
    minify: true,
    assetNames: 'fonts/[name]',
    loader: { '.woff2': 'file' },
    // A browser takes the first of KaTeX's three formats. The text's own fonts are written below.
    external: ['*.woff', '*.ttf'],
  });
}

/** Pretendard, cut down to the letters on each language's pages. */
function write_text_fonts() {
  for (const language of LANGUAGES) {
    const pages = files_under(`dist/lessons/${language}`, /\.html$/);
    const text = pages.map((path) => readFileSync(path, 'utf8')).join('');
    write_subsets(`lessons/fonts/${language}`, text);
  }
}

export async function write_lessons() {
  rmSync(out, { recursive: true, force: true });
  const [input, output] = [course, out].map((path) => relative('.', path));
  await new Eleventy(input, output, {
    quietMode: true,
    configPath: false,
    config: configure,
  }).write();
  for (const lesson of LESSONS) {
    const code = `import { start } from './page/main.ts'; start('${lesson}');`;
    write(`lessons/${lesson}.js`, await bundle_script(code));
  }
  write('lessons/index.js', await bundle_script("import './page/contents.ts';"));
  await write_style();
  write_text_fonts();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await write_lessons();
