// Writes dist/. --library leaves the playground out; --quick skips the optimising link and the types.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compile } from './cmake.mjs';
import { open_engine } from './engine.mjs';
import { write_fonts } from './fonts.mjs';
import { write_gallery } from './gallery.mjs';
import { write_notices } from './notices.mjs';
import { write } from './output.mjs';
import { dist, files_under, root } from './shell.mjs';
import { split } from './split.mjs';
import { LANGUAGES, texts_by_edition } from './texts.mjs';
import { set_up } from './toolchain.mjs';
import { write_types } from './types.mjs';

const { values: flags } = parseArgs({
  options: { library: { type: 'boolean' }, quick: { type: 'boolean' } },
});

set_up();
// These need the npm packages that set_up installs.
const { TABLE_READERS, bundle } = await import('./bundle.mjs');
const { write_element } = await import('./assets.mjs');
const { render } = await import('./render.mjs');
const { write_lessons } = await import('./lessons.mjs');

const modules = flags.library ? ['engine'] : ['engine', 'basic', 'ui'];
const target = (/** @type {string} */ name) => `${name}_${flags.quick ? 'quick' : 'module'}`;
const folder = compile('wasm', modules.map(target));
const module_path = (/** @type {string} */ name) => join(folder, target(name));
const engine = await open_engine(module_path('engine'));
const catalogue = new engine.Library('').describe().value;

rmSync(dist, { recursive: true, force: true });
for (const name of modules.filter((each) => each !== 'ui'))
  write(`${name}.wasm`, readFileSync(`${module_path(name)}.wasm`));

if (!flags.library) {
  const [first, rest] = split(module_path('ui'), flags.quick ?? false);
  write('ui.wasm', first);
  write('ui-rest.wasm', rest);
  write('offer.bin', engine.offer());
  const basic = (await open_engine(module_path('basic'))).offered_ids();
  /** @type {string[]} */
  const ids = catalogue.estimators.map((/** @type {{id: string}} */ { id }) => id);
  const later = ids.filter((id) => id && !basic.includes(id));
  for (const language of LANGUAGES) {
    for (const [edition, texts] of Object.entries(texts_by_edition(language, later)))
      write(`texts/${language}-${edition}.txt`, texts);
  }
  write_fonts();
  write('photos/palace.jpg', readFileSync(join(root, 'src/data/photos/palace.jpg')));
  // Whatever is in dist/ by now is a file that the element can ask for.
  await write_element(module_path);
  cpSync(join(root, 'web/site'), dist, { recursive: true });
}

// JSON would make an object of a typed array.
const listed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
  value instanceof Float64Array || value instanceof Int32Array ? [...value] : value;
write('catalogue.json', JSON.stringify(catalogue, listed));
write('library.js', await bundle('library/browser.ts', module_path));
for (const name of TABLE_READERS)
  write(`library.${name}.js`, await bundle(`tables/${name}.ts`, module_path));
write('library.node.js', await bundle('library/node.ts', module_path));
if (!flags.library) {
  write('render.node.js', await bundle('render/node.ts', module_path));
  await write_lessons();
  write_gallery();
  const lessons = flags.quick ? [] : files_under('dist/lessons', /\d\d[^/]*\.html$/);
  for (const page of [join(dist, 'gallery.html'), ...lessons]) {
    const { problems } = await render(page, page);
    if (problems.length > 0) throw new Error(`${page}: ${problems.join(' ')}`);
  }
}
if (!flags.quick) await write_types();
write_notices();
