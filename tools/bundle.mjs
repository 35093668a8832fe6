// Bundles the TypeScript, supplying the `built:*` modules of web/built.d.ts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './shell.mjs';
import { packed_texts } from './texts.mjs';

/**
 * @param {string} entry its path under web/
 * @param {(name: string) => string} module_path where a WebAssembly module was built, less its extension
 * @param {import('esbuild').BuildOptions} [options]
 * @returns {Promise<string>}
 */
export async function bundle(entry, module_path, options) {
  /** @param {string} name */
  const text_of = (name) =>
    name === 'worker'
      ? bundle('worker/main.ts', module_path, { format: 'iife' })
      : packed_texts(name);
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
        return kind === 'glue'
          ? { contents: readFileSync(`${module_path(name)}.js`), loader: 'js' }
          : { contents: await text_of(name), loader: 'text' };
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
