// Splits the interface's module in two with Binaryen (src/ui/on_demand.hpp).
import { readFileSync, writeFileSync } from 'node:fs';
import { run } from './shell.mjs';
import { tool } from './toolchain.mjs';

const FEATURES = [
  'simd',
  'exception-handling',
  'bulk-memory',
  'sign-ext',
  'mutable-globals',
  'nontrapping-float-to-int',
].map((feature) => `--enable-${feature}`);
const NAME = /\$("[^"]*"|[^\s()]+)/g;
const CALL = /\(call \$("[^"]*"|[^\s()]+)/g;

/** @param {string} text @param {RegExp} pattern */
const names_in = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/**
 * The functions that can run only once a gate has been passed. Any other that is exported, or whose
 * address is taken, might run at any time, and so might all that it calls.
 * @param {string} text a module in WebAssembly's text format
 */
function behind_gates(text) {
  /** @type {Map<string, string[]>} */
  const calls = new Map();
  /** @type {Set<string>} */
  const kept = new Set();
  for (const part of text.split(/^ (?=\()/m)) {
    if (part.startsWith('(func ')) {
      calls.set(names_in(part.slice(0, part.indexOf('\n')), NAME)[0], names_in(part, CALL));
    } else if (/^\((elem|export|start) /.test(part)) {
      for (const name of names_in(part, NAME)) if (!name.includes('behind_gate')) kept.add(name);
    }
  }
  for (const name of kept) for (const called of calls.get(name) ?? []) kept.add(called);
  return [...calls.keys()].filter((name) => !kept.has(name));
}

/**
 * @param {string} path where a module with its functions' names was built, less its extension
 * @param {boolean} named whether the two keep those names
 * @returns {Buffer[]} the first load's part, and the rest
 */
export function split(path, named) {
  const binaryen = (/** @type {string} */ name, /** @type {string[]} */ ...args) =>
    run(tool('binaryen', name), [`${path}.wasm`, ...FEATURES, ...args]);
  const [text, list, ...parts] = ['wat', 'txt', '1.wasm', '2.wasm'].map((end) => `${path}.${end}`);
  binaryen('wasm-dis', '-o', text);
  const moved = behind_gates(readFileSync(text, 'utf8'));
  writeFileSync(list, moved.map((name) => name.replace(/^"|"$/g, '')).join('\n'));
  const options = ['--no-placeholders', '--export-prefix=%', ...(named ? ['-g'] : [])];
  binaryen('wasm-split', `--split-funcs=@${list}`, '-o1', parts[0], '-o2', parts[1], ...options);
  return parts.map((part) => readFileSync(part));
}
