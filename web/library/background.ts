// Runs `fit_async` in workers. Each fit has one to itself, so that cancelling is ending it.
import type { FromWorker, ToWorker, WorkerHandle } from '../worker/messages.ts';
import { type Call, type Fitted, unwrap } from './native.ts';
import { copy_of } from './values.ts';

export interface AsyncOptions {
  /** Aborting rejects the promise with the signal's reason, and leaves the estimator as it was. */
  signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  on_progress?: (share: number) => void;
}

/** Each worker has an engine of its own. With two, a quick fit does not wait for one slow one. */
const WORKERS = { least: 2, most: 8 };

/** Settles as `start` says, or rejects when the signal aborts, after calling `undo`. */
function abortable<T>(
  signal: AbortSignal | undefined,
  undo: () => void,
  start: (resolve: (value: T) => void, stop: (reason: Error) => void) => void,
): Promise<T> {
  const settled = new AbortController();
  return new Promise<T>((resolve, reject) => {
    const stop = (reason: Error) => {
      undo();
      reject(reason);
    };
    signal?.addEventListener('abort', () => stop(signal.reason as Error), {
      signal: settled.signal,
    });
    start((value) => {
      settled.abort();
      resolve(value);
    }, stop);
  }).finally(() => settled.abort());
}

export class Background {
  #spare: WorkerHandle | undefined;
  /** How many more fits may run at once. */
  #vacancies: number;
  /** The fits that wait for a vacancy, in order. */
  readonly #waiting = new Set<() => void>();

  constructor(
    private readonly spawn: () => WorkerHandle,
    private readonly greeting: ToWorker,
    cores: number,
  ) {
    this.#vacancies = Math.min(Math.max(cores, WORKERS.least), WORKERS.most);
  }

  async fit(given: Call, options: AsyncOptions): Promise<Fitted> {
    options.signal?.throwIfAborted();
    // The caller may change its arrays while the fit waits.
    const call = this.#vacancies > 0 ? given : copy_of(given);
    if (this.#vacancies > 0) this.#vacancies--;
    else await this.#wait(options.signal);
    try {
      return await this.#run(call, options);
    } finally {
      this.#vacate();
    }
  }

  #wait(signal: AbortSignal | undefined): Promise<undefined> {
    let wake: () => void;
    return abortable<undefined>(
      signal,
      () => this.#waiting.delete(wake),
      (resolve) => this.#waiting.add((wake = () => resolve(undefined))),
    );
  }

  #vacate(): void {
    const [wake] = this.#waiting;
    if (this.#waiting.delete(wake)) wake();
    else this.#vacancies++;
  }

  async #run(call: Call, { signal, on_progress }: AsyncOptions): Promise<Fitted> {
    signal?.throwIfAborted();
    const worker = this.#take();
    const reply = await abortable<FromWorker & { type: 'fitted' }>(
      signal,
      () => worker.terminate(),
      (resolve, stop) => {
        worker.listen((message) => {
          if (message.type === 'progress') on_progress?.(message.share);
          if (message.type === 'fitted') resolve(message);
        }, stop);
        worker.post({ type: 'fit', call });
      },
    );
    this.#give_back(worker);
    const fitted = unwrap(reply.outcome);
    on_progress?.(1);
    return fitted;
  }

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
}
