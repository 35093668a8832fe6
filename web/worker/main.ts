// The worker's script.
import glue from 'built:engine-glue';
import type { LibraryExports, NativeLibrary } from '../library/native.ts';
import { instantiate } from '../wasm.ts';
import { run_library_fit } from './library_fit.ts';
import type { FromWorker, ToWorker } from './messages.ts';
import { type SessionExports, Sessions } from './sessions.ts';

declare const self: MessagePort;

const post = (message: FromWorker) =>
  self.postMessage(message, 'bytes' in message ? [message.bytes.buffer] : []);
let started: Promise<LibraryExports & SessionExports>;
let library: NativeLibrary;
let sessions: Sessions | undefined;

async function receive(message: ToWorker): Promise<void> {
  if (message.type === 'start') started = instantiate(glue, message.module);
  const exports = await started;
  if (message.type === 'start' && message.texts) library = new exports.Library(message.texts);
  if (message.type === 'fit') run_library_fit(exports, library, message.call, post);
  if (message.type === 'request')
    (sessions ??= new Sessions(exports, post)).request(message.session, message.bytes);
  if (message.type === 'close') sessions?.close(message.session);
}

self.onmessage = (event: MessageEvent<ToWorker>) => {
  receive(event.data).catch((error: unknown) => {
    // Only an uncaught error reaches the worker's owner.
    setTimeout(() => {
      throw error;
    });
  });
};
