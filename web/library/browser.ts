import source from 'built:engine-worker';
import { spawn_worker } from '../worker/spawn.ts';
import { type LoadOptions, assemble } from './assemble.ts';
import type { Fields } from './native.ts';

export async function load(options: LoadOptions = {}): Promise<Fields> {
  // Written out in this form, bundlers find the file and ship it.
  const response = await fetch(new URL('./engine.wasm', import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return assemble(
    await WebAssembly.compile(await response.arrayBuffer()),
    { spawn: () => spawn_worker(source), cores: navigator.hardwareConcurrency },
    options,
  );
}
