// Bundles the TypeScript, supplying the `built:*` modules of web/built.d.ts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { open_engine } from './engine.mjs';
import { root } from './shell.mjs';
import { packed_texts } from './texts.mjs';

/** @typedef {(name: string) => string} ModulePath where a WebAssembly module was built, less its extension */

/**
 * @param {string} edition
 * @param {ModulePath} module_path
 */
export function bundle_worker(edition, module_path) {
  return bundle('worker/main.ts', () => module_path(edition), { format: 'iife' });
}

/**
 * @param {string} entry its path under web/
 * @param {ModulePath} module_path
 * @param {import('esbuild').BuildOptions} [options]
 * @returns {Promise<string>}
 */
export async function bundle(entry, module_path, options) {
  /** @type {Record<string, (name: string) => Promise<string> | string>} */
  const makers = {
    glue: (name) => readFileSync(`${module_path(name)}.js`, 'utf8'),
    text: packed_texts,
    worker: (name) => bundle_worker(name, module_path),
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
      plugin.onLoad({ filter: /./, namespace: 'built' }, async ({ path }) => {
        const [name, kind] = path.split('-');
        return { contents: await makers[kind](name), loader: kind === 'glue' ? 'js' : 'text' };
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
