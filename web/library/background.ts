// Runs `fit_async` in workers. Each fit has one to itself, so that cancelling is ending it.
import type { FromWorker, ToWorker, WorkerHandle } from '../worker/messages.ts';
import { type Call, type Fitted, unwrap } from './native.ts';

export interface AsyncOptions {
  /** Aborting rejects the promise with the signal's reason, and leaves the estimator as it was. */
  signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  on_progress?: (share: number) => void;
}

export class Background {
  #spare: WorkerHandle | undefined;

  constructor(
    private readonly spawn: () => WorkerHandle,
    private readonly greeting: ToWorker,
  ) {}

  #take(): WorkerHandle {
    const worker = this.#spare ?? this.spawn();
    if (!this.#spare) worker.post(this.greeting);
    this.#spare = undefined;
    worker.keep_alive(true);
    return worker;
  }

  #give_back(worker: WorkerHandle): void {
    this.#spare?.terminate();
    this.#spare = worker;
    worker.keep_alive(false);
    worker.listen(
      () => undefined,
      () => (this.#spare = undefined),
    );
  }

  async fit(call: Call, { signal, on_progress }: AsyncOptions): Promise<Fitted> {
    signal?.throwIfAborted();
    const worker = this.#take();
    const settled = new AbortController();
    const reply = await new Promise<FromWorker & { type: 'fitted' }>((resolve, reject) => {
      const stop = (reason: Error) => {
        worker.terminate();
        reject(reason);
      };
      signal?.addEventListener('abort', () => stop(signal.reason as Error), {
        signal: settled.signal,
      });
      worker.listen((message) => {
        if (message.type === 'progress') on_progress?.(message.share);
        if (message.type === 'fitted') resolve(message);
      }, stop);
      worker.post({ type: 'fit', call });
    }).finally(() => settled.abort());
    this.#give_back(worker);
    const fitted = unwrap(reply.outcome);
    on_progress?.(1);
    return fitted;
  }
}
