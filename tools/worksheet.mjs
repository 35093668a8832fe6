// `cluster-playground worksheet`: a page's exercises on paper, for each student, with their key.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { is_exercise, read_page } from './html.mjs';
import { Files, require_other } from './inline.mjs';
import { figure_of, node_module, renderer } from './render.mjs';

/**
 * One name a line.
 * @param {string} path
 */
export function read_students(path) {
  const text = new TextDecoder().decode(readFileSync(path));
  if (/[\0\ufffd]/.test(text)) throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
  if (!text.trim()) throw new Error(`${path} names no student.`);
  return text.split(/[\r\n]+/);
}

/**
 * @param {string} page
 * @param {string} out
 * @param {string[]} names
 * @returns {Promise<number>} how many sheets there are, without the key's
 */
export async function worksheet(page, out, names) {
  require_other(page, out);
  const { SHEET_SIZE, class_list, worksheets_html } = await node_module();
  const students = class_list(names);
  const { tags, raw } = read_page(page);
  const files = Files.of(page, tags);
  const exercises = tags.filter(is_exercise).map((tag) => {
    const figure = { ...figure_of(tag, files), ...SHEET_SIZE };
    const line = raw[tags.indexOf(tag)].sourceCodeLocation?.startLine;
    const worksheet = async (/** @type {string} */ student) => {
      const attributes = { ...figure.attributes, ...(student && { student }) };
      const { worksheet: make } = await renderer();
      return make({ ...figure, attributes }).catch((/** @type {Error} */ error) => {
        throw new Error(`The tag on line ${line} has no worksheet: ${error.message}`);
      });
    };
    return { language: figure.language, worksheet };
  });
  if (exercises.length === 0) throw new Error(`${page} has no tag with an "exercise" attribute.`);
  const html = await worksheets_html(exercises, students);
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, html);
  return exercises.length * students.length;
}
