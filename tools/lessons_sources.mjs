// Reads the course's sources, for its build and its tests.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './shell.mjs';

/** @import { Figure } from '../lessons/page/types.ts' */

export const course = join(root, 'lessons');

/** Each lesson's name, such as `01-k-means`, in order. */
export const LESSONS = readdirSync(join(course, 'figures'))
  .filter((file) => /^\d+-.*\.ts$/.test(file))
  .map((file) => file.slice(0, -'.ts'.length))
  .sort();

/** What follows a number in the text, to name the fact that it states: `8.525{#inertia}`. */
export const FACT_MARK = /\{#(\w+)\}/g;

/**
 * @param {string} lesson
 * @param {string} language
 */
export const markdown_of = (lesson, language) =>
  readFileSync(join(course, language, `${lesson}.md`), 'utf8');

/**
 * @param {string} code TypeScript, whose imports are relative to lessons/
 * @returns {Promise<string>} a module
 */
export async function bundle_script(code) {
  const { outputFiles } = await build({
    stdin: { contents: code, resolveDir: course, loader: 'ts' },
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    target: 'es2022',
  });
  return outputFiles[0].text;
}

/**
 * @param {string} lesson
 * @returns {Promise<any>} what its file in lessons/figures exports
 */
export async function exports_of(lesson) {
  const code = await bundle_script(`export * from './figures/${lesson}.ts';`);
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

/**
 * @param {string} lesson
 * @returns {Promise<Record<string, Figure>>} by name, with `exercise` if there is one, and `challenge`
 */
export async function figures_of(lesson) {
  const { figures, exercise, challenge } = await exports_of(lesson);
  const by_hand = { exercise: 'by-hand', height: 520, 'phone-height': 680, ...exercise };
  return {
    ...figures,
    ...(exercise && { exercise: by_hand }),
    challenge: { exercise: 'goal', ...challenge },
  };
}

/**
 * @param {Figure} figure
 * @returns {Record<string, string>} the attributes of its tag
 */
export function attributes_of({ height, 'phone-height': phone, ...settings }) {
  const style = [height && `--height: ${height}px`, phone && `--phone-height: ${phone}px`]
    .filter(Boolean)
    .join('; ');
  return Object.fromEntries(
    Object.entries({ ...settings, ...(style && { style }) }).map(([name, value]) => [
      name,
      /** @type {unknown} */ (value) === true ? '' : String(value),
    ]),
  );
}
