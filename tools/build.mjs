// Writes dist/. --library leaves the playground out; --quick skips the optimising link and the types.
import { copyFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { compile } from './cmake.mjs';
import { open_engine } from './engine.mjs';
import { write_fonts } from './fonts.mjs';
import { write_notices } from './notices.mjs';
import { dist, root } from './shell.mjs';
import { LANGUAGES, packed_texts } from './texts.mjs';
import { set_up } from './toolchain.mjs';
import { write_types } from './types.mjs';

const { values: flags } = parseArgs({
  options: { library: { type: 'boolean' }, quick: { type: 'boolean' } },
});

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function write(name, content) {
  mkdirSync(dirname(join(dist, name)), { recursive: true });
  writeFileSync(join(dist, name), content);
}

set_up();
// This needs the npm packages that set_up installs.
const { bundle, bundle_worker } = await import('./bundle.mjs');

const modules = flags.library ? ['engine'] : ['engine', 'basic', 'ui'];
const target = (/** @type {string} */ name) => `${name}_${flags.quick ? 'quick' : 'module'}`;
const folder = compile('wasm', modules.map(target));
const module_path = (/** @type {string} */ name) => join(folder, target(name));
const engine = await open_engine(module_path('engine'));
const catalogue = new engine.Library('').describe().value;

rmSync(dist, { recursive: true, force: true });
write('catalogue.json', JSON.stringify(catalogue));
for (const name of modules) copyFileSync(`${module_path(name)}.wasm`, join(dist, `${name}.wasm`));
write('library.js', await bundle('library/browser.ts', module_path));
write('library.node.js', await bundle('library/node.ts', module_path));
if (!flags.quick) await write_types(catalogue);
write_notices();

if (!flags.library) {
  write('cluster-playground.js', await bundle('element/index.ts', module_path));
  for (const edition of ['basic', 'engine'])
    write(`${edition}.worker.js`, await bundle_worker(edition, module_path));
  write('offer.bin', engine.offer());
  for (const language of LANGUAGES) write(`texts/${language}.txt`, packed_texts(language));
  write_fonts();
  cpSync(join(root, 'web/site'), dist, { recursive: true });
}
