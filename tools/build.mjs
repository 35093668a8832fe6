// Writes dist/. --library leaves the playground out; --quick skips the slow optimising link.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compile } from './cmake.mjs';
import { dist } from './shell.mjs';
import { set_up } from './toolchain.mjs';

const { values: flags } = parseArgs({
  options: { library: { type: 'boolean' }, quick: { type: 'boolean' } },
});

set_up();
// These need the npm packages that set_up installs.
const { bundle } = await import('./bundle.mjs');

const target = (/** @type {string} */ name) => `${name}_${flags.quick ? 'quick' : 'module'}`;
const folder = compile('wasm', ['engine'].map(target));
const module_path = (/** @type {string} */ name) => join(folder, target(name));

mkdirSync(dist, { recursive: true });
copyFileSync(`${module_path('engine')}.wasm`, join(dist, 'engine.wasm'));
writeFileSync(join(dist, 'library.js'), await bundle('library/browser.ts', module_path));
writeFileSync(join(dist, 'library.node.js'), await bundle('library/node.ts', module_path));

const { open_engine } = await import('./engine.mjs');
const { catalogue } = await open_engine(module_path('engine'));
writeFileSync(join(dist, 'catalogue.json'), JSON.stringify(catalogue));
