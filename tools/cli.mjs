#!/usr/bin/env node
// The installed package's command.
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { inline, whole_element } from './inline.mjs';
import { render } from './render.mjs';
import { scorm, scorm_lessons } from './scorm.mjs';
import { serve } from './serve.mjs';
import { dist, fail } from './shell.mjs';
import { read_students, worksheet } from './worksheet.mjs';

const USAGE = `Usage:
  cluster-playground [--port 8080]     serve the playground on this computer
  cluster-playground copy DIR          copy the static files into a folder of a site
  cluster-playground inline PAGE OUT   make one HTML file that works offline
  cluster-playground render PAGE OUT   put a static picture inside each tag of a page
  cluster-playground scorm PAGE OUT.zip
                                       pack a page's exercises for an LMS, as SCORM 1.2
  cluster-playground scorm --lessons [--lang ko] OUT.zip
                                       pack the whole course
  cluster-playground worksheet PAGE OUT [NAME...] [--students FILE]
                                       write a printable sheet for each student, and the key`;

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} out */
const zip_name = (out) => (/\.zip$/i.test(out) ? out : fail(`${out} must end in .zip.`));

async function start(port = '8080') {
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    fail(`--port must be a whole number from 0 to 65535, not "${port}".`);
  const { address } = await serve(dist, Number(port));
  if (Number(port) !== 0 && Number(new URL(address).port || 80) !== Number(port))
    console.error(`Port ${port} is not free.`);
  console.log(`Cluster Playground is at ${address}`);
}

/** @param {string} folder */
function copy(folder) {
  const index = join(folder, 'index.html');
  if (existsSync(index) && !existsSync(join(folder, 'cluster-playground.js')))
    fail(
      `${index} would be overwritten. Name a folder of its own, such as ${join(folder, 'playground')}.`,
    );
  const for_browsers = (/** @type {string} */ path) =>
    !/^types$|\.d\.ts$|\.node\.js$/.test(relative(dist, path));
  cpSync(dist, folder, { recursive: true, filter: for_browsers });
  writeFileSync(join(folder, 'cluster-playground.whole.js'), whole_element(), 'latin1');
  console.log(`Copied to ${resolve(folder)}`);
}

/**
 * @param {string} page
 * @param {string} out
 */
async function add_pictures(page, out) {
  const { drawn, problems } = await render(page, out);
  console.log(`Wrote ${resolve(out)}, with ${counted(drawn, 'picture')}`);
  for (const problem of problems) console.error(problem);
  if (problems.length > 0) process.exitCode = 1;
}

/**
 * @param {string} page
 * @param {string} out
 */
async function pack_page(page, out) {
  const { exercises, files } = await scorm(page, zip_name(out));
  console.log(`Wrote ${resolve(out)}, with ${counted(exercises, 'exercise')}`);
  files.report();
}

/**
 * @param {string} out
 * @param {string} [language]
 */
async function pack_lessons(out, language = 'en') {
  const lessons = await scorm_lessons(language, zip_name(out));
  console.log(`Wrote ${resolve(out)}, with ${counted(lessons, 'lesson')}`);
}

/**
 * @param {string[]} words the page, the file to write, and any students
 * @param {string} [list] a file with more students
 */
async function write_sheets([page, out, ...names], list) {
  const students = list === undefined ? names : [...names, ...read_students(list)];
  const sheets = await worksheet(page, out, students);
  console.log(`Wrote ${resolve(out)}, with ${counted(sheets, 'sheet')} and the key`);
}

try {
  const { values, positionals } = parseArgs({
    options: {
      port: { type: 'string' },
      lessons: { type: 'boolean' },
      lang: { type: 'string' },
      students: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
    allowPositionals: true,
  });
  const [command, ...paths] = positionals;
  if (values.help) console.log(USAGE);
  else if (command === undefined) await start(values.port);
  else if (command === 'copy' && paths.length === 1) copy(paths[0]);
  else if (command === 'inline' && paths.length === 2) inline(paths[0], paths[1]);
  else if (command === 'render' && paths.length === 2) await add_pictures(paths[0], paths[1]);
  else if (command === 'scorm' && values.lessons && paths.length === 1)
    await pack_lessons(paths[0], values.lang);
  else if (command === 'scorm' && !values.lessons && paths.length === 2)
    await pack_page(paths[0], paths[1]);
  else if (command === 'worksheet' && paths.length >= 2) await write_sheets(paths, values.students);
  else fail(USAGE);
} catch (error) {
  fail(/** @type {Error} */ (error).message);
}
