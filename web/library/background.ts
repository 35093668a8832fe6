// Runs `fit_async` in workers. Each fit has one to itself, so that cancelling is ending it, and
// the cores that are left over go to helpers.
import { Helpers, after_idling } from '../worker/helpers.ts';
import type { FromWorker, LibraryCall, WorkerHandle } from '../worker/messages.ts';
import { type Call, type Fitted, type Given, unwrap } from './native.ts';
import { copy_of, is_options } from './values.ts';

export interface AsyncOptions {
  /** Aborting rejects the promise with the signal's reason, and leaves the estimator as it was. */
  signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  on_progress?: (share: number) => void;
}

/** Under this key, a composite gives its `n_jobs` to the fits of its parts. */
export const JOBS = Symbol('n_jobs');
export type CallOptions = AsyncOptions & { [JOBS]?: unknown };

export const ASYNC_OPTIONS = ['signal', 'on_progress'];

/** Takes these options out of a call's, and gives them as they were among its `args`. */
export function take_async_options(given: Given, args: unknown[]): CallOptions {
  const options: CallOptions = args.findLast(is_options) ?? {};
  delete given.options.signal;
  delete given.options.on_progress;
  return { signal: options.signal, on_progress: options.on_progress, [JOBS]: options[JOBS] };
}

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

/** How many cores `n_jobs` allows, as in scikit-learn, except that the default is all. */
export function allowed_cores(n_jobs: unknown, cores: number): number {
  if (typeof n_jobs !== 'number' || !n_jobs) return cores;
  return Math.max(1, n_jobs > 0 ? Math.min(n_jobs, cores) : cores + 1 + n_jobs);
}

export interface Workers {
  spawn: () => WorkerHandle;
  module: WebAssembly.Module;
  texts: string;
  /** How many workers may be busy with one call. */
  cores: number;
  /** How many calls may run at once. */
  calls: number;
}

export class Background {
  /** Idle workers, each with the function that keeps it from being ended. */
  readonly #spares = new Map<WorkerHandle, () => void>();
  #running = 0;
  /** The calls that wait for a vacancy, in order. */
  readonly #waiting = new Set<() => void>();
  readonly #helpers: Helpers;

  constructor(private readonly workers: Workers) {
    this.#helpers = new Helpers(
      () => this.#start(),
      () => workers.cores - this.#running,
    );
  }

  fit(call: Call, options: AsyncOptions): Promise<Fitted> {
    return this.#call({ type: 'fit', call }, options) as Promise<Fitted>;
  }

  async function(call: Call, options: AsyncOptions): Promise<unknown> {
    return ((await this.#call({ type: 'function', call }, options)) as { result: unknown }).result;
  }

  async #call(given: LibraryCall, options: AsyncOptions): Promise<unknown> {
    options.signal?.throwIfAborted();
    // The caller may change its arrays meanwhile, and the worker is handed these.
    const message = copy_of(given);
    if (this.#running < this.workers.calls) this.#running++;
    else await this.#wait(options.signal);
    try {
      return await this.#run(message, options);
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
    if (this.#waiting.delete(wake)) return wake();
    this.#running--;
    this.#helpers.share();
  }

  async #run(asked: LibraryCall, options: CallOptions): Promise<unknown> {
    const { signal, on_progress } = options;
    signal?.throwIfAborted();
    const n_jobs = asked.call.parameters?.n_jobs ?? asked.call.options.n_jobs;
    const most_helpers =
      allowed_cores(n_jobs, allowed_cores(options[JOBS], this.workers.cores)) - 1;
    const worker = this.#take();
    const reply = await abortable<FromWorker & { type: 'fitted' }>(
      signal,
      () => {
        worker.listen(ignore, ignore);
        worker.terminate();
        this.#helpers.forget(worker);
      },
      (resolve, stop) => {
        worker.listen((message) => {
          if (message.type === 'progress') on_progress?.(message.share);
          if (message.type === 'fitted') resolve(message);
          if (message.type === 'wants')
            this.#helpers.want(worker, Math.min(message.helpers, most_helpers));
        }, stop);
        worker.post(asked);
      },
    );
    this.#give_back(worker);
    const result = unwrap(reply.outcome);
    on_progress?.(1);
    return result;
  }

  /** A helper needs no texts. */
  #start(texts?: string): WorkerHandle {
    const worker = this.workers.spawn();
    worker.post({ type: 'start', module: this.workers.module, texts });
    return worker;
  }

  #take(): WorkerHandle {
    const worker = [...this.#spares.keys()].at(-1) ?? this.#start(this.workers.texts);
    this.#unlist(worker);
    worker.keep_alive(true);
    return worker;
  }

  #unlist(worker: WorkerHandle): void {
    this.#spares.get(worker)?.();
    this.#spares.delete(worker);
  }

  /** One spare stays for good, so that a quick fit need not wait for a worker to start. */
  #give_back(worker: WorkerHandle): void {
    const retire = () => {
      if (this.#spares.size === 1) return;
      this.#unlist(worker);
      worker.terminate();
    };
    this.#spares.set(worker, after_idling(retire));
    worker.listen(ignore, () => this.#unlist(worker));
    worker.keep_alive(false);
  }
}

function ignore(): void {}
