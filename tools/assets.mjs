// Writes the element's two scripts, and the scripts that they load (web/runtime/assets.ts).
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { TABLE_READERS, bundle } from './bundle.mjs';
import { ascii_json } from './html.mjs';
import { notices_text } from './notices.mjs';
import { write } from './output.mjs';
import { dist, files_under, path_within } from './shell.mjs';

/** @typedef {import('./bundle.mjs').ModulePath} ModulePath */

// A classic script is read in its page's encoding, which may be any.
const CLASSIC = /** @type {const} */ ({ format: 'iife', charset: 'ascii' });

/** The scripts of the engine's workers, by edition. */
const EDITIONS = { basic: 'worker/engine.ts', engine: 'worker/serve.ts' };

/** Scripts that load on first use, by name, with their entries under web/. */
const LAZY_SCRIPTS = {
  jobs: 'jobs/serve.ts',
  homework: 'homework/from_scene.ts',
  photo: 'services/picture_codec.ts',
  ...Object.fromEntries(
    TABLE_READERS.map((name) => [`table-${name}`, `tables/workers/${name}.ts`]),
  ),
};

const written = () =>
  files_under('dist', /./)
    .filter((path) => statSync(path).isFile())
    .map((path) => path_within(dist, path));

/** @param {string} path */
const carrier_start = (path) => `(self.cluster_playground_files??={})[${JSON.stringify(path)}]=`;

/**
 * @param {string} path
 * @param {string} cargo an expression
 */
function write_carrier(path, cargo) {
  write(path, `${carrier_start(path)}${cargo};\n`);
}

/**
 * @param {string} name
 * @param {string} entry
 * @param {ModulePath} module_path
 */
async function write_lazy(name, entry, module_path) {
  const code = await bundle(entry, module_path, { ...CLASSIC, globalName: 'lazy' });
  write_carrier(`lazy/${name}.js`, `()=>{${code}return lazy}`);
}

/**
 * What the Share dialog needs to put a copy of the element in a package (web/homework/from_scene.ts).
 * @param {Record<string, string>} texts the files that the element cannot ask for
 * @param {string[]} assets
 */
function write_kit(texts, assets) {
  const scripts = [...Object.keys(EDITIONS), ...Object.keys(LAZY_SCRIPTS), 'kit'];
  const paths = [
    ...scripts.map((name) => `lazy/${name}.js`),
    ...assets.map((name) => `carried/${name}.js`),
  ];
  const carriers = Object.fromEntries(paths.map((path) => [path, carrier_start(path)]));
  write_carrier('lazy/kit.js', `()=>(${ascii_json({ texts, assets, scripts, carriers })})`);
}

/** @param {ModulePath} module_path */
export async function write_element(module_path) {
  const files = written();
  for (const [edition, path] of Object.entries(EDITIONS))
    await write_lazy(edition, path, () => module_path(edition));
  for (const [name, path] of Object.entries(LAZY_SCRIPTS))
    await write_lazy(name, path, module_path);

  const entry = 'element/index.ts';
  const scripts = {
    'cluster-playground.classic.js': await bundle(entry, module_path, CLASSIC),
    'scorm.js': await bundle('scorm/main.ts', module_path, CLASSIC),
  };
  write_kit({ ...scripts, 'THIRD-PARTY-NOTICES.txt': notices_text() }, files);
  write('cluster-playground.js', await bundle(entry, module_path, { assets: written() }));
  for (const [name, code] of Object.entries(scripts)) write(name, code);
  write('embed.js', await bundle('iframe/main.ts', module_path, CLASSIC));
  // Base64 of compressed bytes compresses back to their size; that of plain bytes does not.
  for (const name of files) {
    const bytes = gzipSync(readFileSync(join(dist, name)), { level: 9 });
    write_carrier(`carried/${name}.js`, `"${bytes.toString('base64')}"`);
  }
}
