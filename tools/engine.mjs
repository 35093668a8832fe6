// Runs a built engine, to read its declarations.
import { readFileSync } from 'node:fs';
import { runInThisContext } from 'node:vm';

/**
 * @typedef {object} Engine
 * @property {new (texts: string) => {describe(): {value: import('../web/library/native.ts').Catalogue}}} Library
 * @property {() => Uint8Array} offer
 * @property {() => string[]} offered_ids
 * @property {() => string[]} frame_attributes only the `ui` module has it
 */

/**
 * @param {string} path where it was built, less its extension
 * @returns {Promise<Engine>}
 */
export function open_engine(path) {
  const glue = runInThisContext(
    `(() => { ${readFileSync(`${path}.js`, 'utf8')}; return Module; })()`,
  );
  const module = new WebAssembly.Module(readFileSync(`${path}.wasm`));
  return glue({
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      done(new WebAssembly.Instance(module, imports)),
  });
}
