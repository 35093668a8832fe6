import { type FromWorker, type WorkerHandle, hand_over } from './messages.ts';
import type { serve } from './serve.ts';

const addresses = new Map<string, string>();

/** A classic worker from a blob, the one kind that starts on every origin. */
export function spawn_worker(source: string): WorkerHandle {
  const address =
    addresses.get(source) ?? URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  addresses.set(source, address);
  const worker = new Worker(address);
  return {
    post: (message) => hand_over(worker, message),
    listen(on_message, on_failure) {
      worker.onmessage = (event: MessageEvent<FromWorker>) => on_message(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        on_failure(new Error(event.message));
      };
    },
    keep_alive: () => undefined,
    terminate: () => worker.terminate(),
  };
}

/** The same engine on the page's own thread, for pages that forbid workers. */
export function stand_in(start: typeof serve): WorkerHandle {
  const { port1, port2 } = new MessageChannel();
  let fail: (error: Error) => void;
  const stop = start(port2, (error) => fail(error as Error));
  return {
    // Not `postMessage`, which refuses to carry a compiled module between ports on some origins.
    post: (data) => void port2.dispatchEvent(new MessageEvent('message', { data })),
    listen(on_message, on_failure) {
      // Helpers would be forbidden too.
      port1.onmessage = ({ data }: MessageEvent<FromWorker>) =>
        data.type !== 'wants' && on_message(data);
      fail = on_failure;
    },
    keep_alive: () => undefined,
    terminate() {
      port1.onmessage = null;
      stop();
    },
  };
}
