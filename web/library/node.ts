import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import source from 'built:engine-worker';
import { type FromWorker, type WorkerHandle, hand_over } from '../worker/messages.ts';
import { type LoadOptions, assemble } from './assemble.ts';
import type { Fields } from './native.ts';

const PRELUDE = "const self = require('node:worker_threads').parentPort;";

function spawn(): WorkerHandle {
  // No inherited options: --input-type=module would make this classic script a module.
  const worker = new Worker(PRELUDE + source, { eval: true, execArgv: [] });
  let receiver: ((message: FromWorker) => void) | undefined;
  worker.on('message', (message: FromWorker) => receiver?.(message));
  return {
    post: (message) => hand_over(worker as unknown as MessagePort, message),
    listen(on_message, on_failure) {
      worker.removeAllListeners('error').on('error', on_failure);
      receiver = on_message;
    },
    keep_alive: (alive) => (alive ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

export async function load(options: LoadOptions = {}): Promise<Fields> {
  const bytes = await readFile(new URL('./engine.wasm', import.meta.url));
  return assemble(
    await WebAssembly.compile(bytes),
    { spawn, cores: availableParallelism() },
    options,
  );
}
