// Runs the built engine, to read its declarations.
import { readFileSync } from 'node:fs';
import { runInThisContext } from 'node:vm';

/**
 * @param {string} path where it was built, less its extension
 * @returns {Promise<{catalogue: import('../web/library/native.ts').Catalogue}>}
 */
export async function open_engine(path) {
  const glue = runInThisContext(
    `(() => { ${readFileSync(`${path}.js`, 'utf8')}; return Module; })()`,
  );
  const module = new WebAssembly.Module(readFileSync(`${path}.wasm`));
  const engine = await glue({
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      done(new WebAssembly.Instance(module, imports)),
  });
  return { catalogue: new engine.Library('').describe().value };
}
