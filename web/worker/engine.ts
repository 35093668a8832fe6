// An engine at the far end of a port: in a worker, or on the page where workers are forbidden.
import glue from 'built:engine-glue';
import { instantiate } from '../wasm.ts';
import { type FromWorker, type ToWorker, hand_over } from './messages.ts';
import { type Pacer, type SessionExports, Sessions } from './sessions.ts';

/** What an edition does besides running sessions. */
export type MakeExtras<Exports> = (
  exports: Exports,
  post: (message: FromWorker) => void,
  on_crash: (error: unknown) => void,
) => { crew: Pacer; receive(message: ToWorker): void };

/** Only an uncaught error reaches a worker's owner. */
function throw_uncaught(error: unknown): void {
  setTimeout(() => {
    throw error;
  });
}

/** Returns a function that stops it. */
export function serve<Exports>(
  port: MessagePort,
  on_crash = throw_uncaught,
  make_extras?: MakeExtras<Exports>,
): () => void {
  const post = (message: FromWorker) => hand_over(port, message);
  let started: Promise<Exports & SessionExports>;
  let extras: ReturnType<MakeExtras<Exports>> | undefined;
  let sessions: Sessions | undefined;

  async function receive(message: ToWorker): Promise<void> {
    if (message.type === 'start') started = instantiate(glue, message.module);
    const exports = await started;
    if (message.type === 'start') post({ type: 'alive', busy: false });
    (extras ??= make_extras?.(exports, post, on_crash))?.receive(message);
    if (message.type === 'request')
      (sessions ??= new Sessions(exports, post, on_crash, extras?.crew)).request(message);
    if (message.type === 'close') sessions?.close(message.session);
  }

  port.onmessage = (event: MessageEvent<ToWorker>) => void receive(event.data).catch(on_crash);
  port.onmessageerror = () => on_crash(new Error('A message did not reach the engine'));
  return () => {
    port.close();
    sessions?.stop();
  };
}
