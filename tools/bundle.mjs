// Bundles the TypeScript, supplying the `built:*` modules of web/built.d.ts.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { open_engine } from './engine.mjs';
import { root } from './shell.mjs';
import { LANGUAGES, packed_texts, read_texts } from './texts.mjs';

/** @typedef {(name: string) => string} ModulePath where a WebAssembly module was built, less its extension */

/** As in web/tables/readers.ts. */
export const TABLE_READERS = ['text', 'workbook', 'parquet'];

/**
 * The JavaScript that stands for a package's WebAssembly file, which it imports as a module.
 * @param {string} path
 */
function wasm_as_module(path) {
  const module = new WebAssembly.Module(readFileSync(path));
  const needs = WebAssembly.Module.imports(module);
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  // The two import each other, so its glue's functions exist only later.
  return `import bytes from './${basename(path)}?bytes';
    const imports = {};
    ${needs.map(({ module: from, name }, i) => `import { ${name} as need${i} } from '${from}'; (imports['${from}'] ??= {}).${name} = (...all) => need${i}(...all);`).join('\n')}
    export const { ${names.join()} } = new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports;`;
}

/**
 * @param {string} entry its path under web/
 * @param {ModulePath} module_path
 * @param {import('esbuild').BuildOptions & {assets?: string[]}} [options] `assets` are the files that it fetches
 * @returns {Promise<string>}
 */
export async function bundle(entry, module_path, { assets, ...options } = {}) {
  /** @type {Record<string, (name: string) => Promise<string> | string>} */
  const makers = {
    glue: (name) => readFileSync(`${module_path(name)}.js`, 'utf8'),
    text: packed_texts,
    words: (topic) => {
      const of = (/** @type {string} */ language) =>
        Object.entries(read_texts(language)).filter(([key]) => key.startsWith(`${topic}.`));
      const words = LANGUAGES.map((language) => [language, Object.fromEntries(of(language))]);
      return `export default ${JSON.stringify(Object.fromEntries(words))}`;
    },
    worker: (name) => bundle('worker/main.ts', () => module_path(name), { format: 'iife' }),
    urls: () => {
      const entries = assets?.map(
        (name) => `'${name}': () => new URL('./${name}', import.meta.url)`,
      );
      return `export default ${entries && `{${entries.join()}}`}`;
    },
    frame: async (name) => (await open_engine(module_path(name))).frame_attributes().join(' '),
    ids: async (name) => (await open_engine(module_path(name))).offered_ids().join(' '),
  };
  /** @type {import('esbuild').Plugin} */
  const built = {
    name: 'built',
    setup(plugin) {
      plugin.onResolve({ filter: /^built:/ }, ({ path }) => ({
        path: path.slice('built:'.length),
        namespace: 'built',
      }));
      // Each of the library's table readers is a file of its own (tools/build.mjs).
      plugin.onResolve({ filter: /\/tables\/\w+\.ts$/ }, ({ kind, path }) =>
        kind === 'dynamic-import'
          ? { path: `./library.${basename(path, '.ts')}.js`, external: true }
          : undefined,
      );
      plugin.onLoad({ filter: /\.wasm$/ }, ({ path, suffix }) =>
        suffix
          ? { contents: readFileSync(path), loader: 'binary' }
          : { contents: wasm_as_module(path) },
      );
      plugin.onLoad({ filter: /./, namespace: 'built' }, async ({ path }) => {
        const [name, kind] = path.split('-');
        const loader = ['glue', 'urls', 'words'].includes(kind) ? 'js' : 'text';
        return { contents: await makers[kind](name), loader };
      });
    },
  };
  const { outputFiles = [] } = await build({
    entryPoints: [join(root, 'web', entry)],
    bundle: true,
    minify: true,
    write: false,
    charset: 'utf8',
    format: 'esm',
    target: 'es2022',
    external: ['node:*'],
    plugins: [built],
    ...options,
  });
  return outputFiles[0].text;
}
