import type { FromWorker, WorkerHandle } from './messages.ts';

const addresses = new Map<string, string>();

/** A classic worker from a blob, the one kind that starts on every origin. */
export function spawn_worker(source: string): WorkerHandle {
  const address =
    addresses.get(source) ?? URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  addresses.set(source, address);
  const worker = new Worker(address);
  return {
    post: (message) =>
      worker.postMessage(message, 'bytes' in message ? [message.bytes.buffer] : []),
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
