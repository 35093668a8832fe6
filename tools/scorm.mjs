// `cluster-playground scorm`: a page, or the lessons, as a SCORM 1.2 package.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { attribute, is_exercise, read_page, rewritten, title_of } from './html.mjs';
import { cargo_code, with_files } from './inline.mjs';
import { node_module } from './render.mjs';
import { dist, files_under, path_within } from './shell.mjs';

/** @import { Span } from './html.mjs' */
/** @import { Course } from '../web/homework/scorm_package.ts' */

const ELEMENT_FILES = /^(carried\/|lazy\/|cluster-playground\.classic\.js|scorm\.js|THIRD-PARTY)/;
/** The lessons load the module, and link to the full playground. */
const NOT_FOR_LESSONS = /^(carried|types)\/|\.d\.ts$|\.node\.js$|^lessons\/\w+\/.*\.html$|^gallery/;

/**
 * @param {(name: string) => boolean} wanted
 * @param {string} [folder] in the package
 */
function built_files(wanted, folder = '') {
  return Object.fromEntries(
    files_under('dist', /./)
      .filter((path) => statSync(path).isFile())
      .map((path) => path_within(dist, path))
      .filter(wanted)
      .map((name) => [folder + name, readFileSync(join(dist, name))]),
  );
}

/**
 * @param {Course} course
 * @param {string} out
 */
async function write_package(course, out) {
  const { scorm_package } = await node_module();
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, scorm_package(course, 6));
}

/**
 * The page's own styles, scripts and media, where they lie in its folder.
 * @param {import('./inline.mjs').Files} files
 */
function page_files(files) {
  /** @type {Record<string, Uint8Array>} */
  const found = {};
  for (const address of files.others) {
    const url = new URL(address, files.base);
    if (address.startsWith('/') || !url.href.startsWith(files.folder.href)) {
      files.left.set(address, "it is not named by a path within the page's folder");
    } else if (files.carry(address)) {
      const path = fileURLToPath(url);
      found[path_within(fileURLToPath(files.folder), path)] = readFileSync(path);
      files.left.delete(address);
    }
  }
  return found;
}

/**
 * @param {string} page
 * @param {string} out
 */
export async function scorm(page, out) {
  const { MOST_EXERCISES, PLAYGROUND_FOLDER, SCORM_SCRIPTS } = await node_module();
  const { tags } = read_page(page);
  const exercises = tags.filter(is_exercise).length;
  if (exercises === 0) throw new Error(`${page} has no tag with an "exercise" attribute.`);
  if (exercises > MOST_EXERCISES)
    throw new Error(
      `${page} has ${exercises} exercises, and SCORM 1.2 has room for the progress of ${MOST_EXERCISES}. Split the page.`,
    );
  if (tags.some((tag) => tag.tagName === 'base' && attribute(tag, 'href')))
    throw new Error(`${page} has a <base href>, which would lead out of the package. Remove it.`);
  const { html, files } = with_files(
    page,
    (cargo) => `<script>${cargo_code(cargo)}</script>${SCORM_SCRIPTS}`,
  );
  const title = title_of(tags) || basename(page, extname(page));
  const packed = {
    ...page_files(files),
    ...built_files((name) => ELEMENT_FILES.test(name), `${PLAYGROUND_FOLDER}/`),
    'index.html': Buffer.from(html, 'latin1'),
  };
  await write_package({ title, pages: [{ path: 'index.html', title }], files: packed }, out);
  return { exercises, files };
}

/**
 * The LMS leads from lesson to lesson: one that was reached by a link would report as another.
 * @param {string} page
 */
function lesson_in_package(page) {
  const { html, tags, raw } = read_page(page);
  /** @type {[Span | undefined | null, () => string][]} */
  const changes = [];
  const first_script = tags.find((tag) => tag.tagName === 'script');
  const navigation = raw
    .filter((tag) => tag.tagName === 'nav')
    .map((tag) => tag.sourceCodeLocation);
  for (const place of navigation) changes.push([place, () => '']);
  for (const [index, tag] of tags.entries()) {
    const place = raw[index].sourceCodeLocation;
    if (!place) continue;
    const own = html.slice(place.startOffset, place.endOffset);
    if (tag === first_script)
      changes.push([place, () => `<script defer src="../../scorm.js"></script>${own}`]);
    const href = tag.tagName === 'a' ? attribute(tag, 'href') : '';
    const removed = navigation.some(
      (nav) => nav && nav.startOffset < place.startOffset && place.startOffset < nav.endOffset,
    );
    if (!href || href.startsWith('#') || removed) continue;
    const to_lesson = /^[\w-]+\.html/.test(href);
    const span = place.attrs?.href;
    const kept = html.slice(span?.startOffset, span?.endOffset);
    changes.push([span, () => (to_lesson ? '' : `${kept} target="_blank"`)]);
  }
  const bytes = Buffer.from(rewritten(html, changes), 'latin1');
  return { bytes, title: title_of(tags).split(' · ')[0] };
}

/**
 * @param {string} language
 * @param {string} out
 * @returns {Promise<number>} how many lessons there are
 */
export async function scorm_lessons(language, out) {
  if (language !== 'en' && language !== 'ko')
    throw new Error(`--lang must be en or ko, not "${language}".`);
  /** @type {Course['files']} */
  const files = built_files((name) => !NOT_FOR_LESSONS.test(name));
  const pages = files_under(`dist/lessons/${language}`, /\/\d\d[\w-]*\.html$/).map((page, i) => {
    const path = path_within(dist, page);
    const { bytes, title } = lesson_in_package(page);
    files[path] = bytes;
    return { path, title: `${i + 1}. ${title}` };
  });
  const title = title_of(read_page(join(dist, 'lessons', language, 'index.html')).tags);
  await write_package({ title, pages, files }, out);
  return pages.length;
}
