// The worker's script.
import glue from 'built:engine-glue';
import type { LibraryExports, NativeLibrary } from '../library/native.ts';
import { instantiate } from '../wasm.ts';
import { run_library_fit } from './library_fit.ts';
import type { FromWorker, ToWorker } from './messages.ts';

declare const self: MessagePort;

const post = (message: FromWorker) =>
  self.postMessage(message, 'bytes' in message ? [message.bytes.buffer] : []);
let started: Promise<{ exports: LibraryExports; library: NativeLibrary }>;

async function receive(message: ToWorker): Promise<void> {
  if (message.type === 'start') {
    started = instantiate<LibraryExports>(glue, message.module).then((exports) => ({
      exports,
      library: new exports.Library(message.texts ?? ''),
    }));
  }
  const { exports, library } = await started;
  if (message.type === 'fit') run_library_fit(exports, library, message.call, post);
}

self.onmessage = (event: MessageEvent<ToWorker>) => {
  receive(event.data).catch((error: unknown) => {
    // Only an uncaught error reaches the worker's owner.
    setTimeout(() => {
      throw error;
    });
  });
};
