// An engine at the far end of a port: in a worker, or on the page where workers are forbidden.
import glue from 'built:engine-glue';
import type { LibraryExports, NativeLibrary } from '../library/native.ts';
import { instantiate } from '../wasm.ts';
import { run_library_fit } from './library_fit.ts';
import { type FromWorker, type ToWorker, hand_over } from './messages.ts';
import { type SessionExports, Sessions } from './sessions.ts';

/** Only an uncaught error reaches a worker's owner. */
function throw_uncaught(error: unknown): void {
  setTimeout(() => {
    throw error;
  });
}

/** Returns a function that stops it. */
export function serve(port: MessagePort, on_crash = throw_uncaught): () => void {
  const post = (message: FromWorker) => hand_over(port, message);
  let started: Promise<LibraryExports & SessionExports>;
  let library: NativeLibrary;
  let sessions: Sessions | undefined;

  async function receive(message: ToWorker): Promise<void> {
    if (message.type === 'start') started = instantiate(glue, message.module);
    const exports = await started;
    if (message.type === 'start') post({ type: 'alive', busy: false });
    if (message.type === 'start' && message.texts) library = new exports.Library(message.texts);
    if (message.type === 'fit') run_library_fit(exports, library, message.call, post);
    if (message.type === 'request')
      (sessions ??= new Sessions(exports, post, on_crash)).request(message.session, message.parcel);
    if (message.type === 'close') sessions?.close(message.session);
  }

  port.onmessage = (event: MessageEvent<ToWorker>) => void receive(event.data).catch(on_crash);
  port.onmessageerror = () => on_crash(new Error('A message did not reach the engine'));
  return () => {
    port.close();
    sessions?.stop();
  };
}
