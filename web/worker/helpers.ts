// The helpers that a page's workers, or a library's, share. It only starts them, introduces them
// and ends them: the work goes from worker to worker (crew.ts).
import type { WorkerHandle } from './messages.ts';

/** A worker's memory never shrinks, so one that has been idle for this long is ended. */
const IDLE_MS = 3000;

/** Calls `end` unless the worker is needed again first. It does not keep Node running. */
export function after_idling(end: () => void): () => void {
  const timer = setTimeout(end, IDLE_MS) as unknown as number & { unref?(): void };
  timer.unref?.();
  return () => clearTimeout(timer);
}

interface Helper {
  id: number;
  worker: WorkerHandle;
  owner?: WorkerHandle;
  keep?: () => void;
}

export class Helpers {
  readonly #helpers = new Set<Helper>();
  /** How many each owner wants, in the order of their asking. */
  readonly #wishes = new Map<WorkerHandle, number>();
  #last_id = 0;

  constructor(
    /** Gives a worker that has been sent its engine. */
    private readonly start: () => WorkerHandle,
    /** How many cores the owners leave. Call `share` when that has changed. */
    private readonly spare_cores: () => number,
  ) {}

  want(owner: WorkerHandle, helpers: number): void {
    if (helpers > 0) {
      this.#wishes.set(owner, helpers);
    } else {
      this.#wishes.delete(owner);
      for (const helper of this.#of(owner)) this.#release(helper);
    }
    this.share();
  }

  /** Ends the helpers of a worker that was ended, or has crashed. */
  forget(owner: WorkerHandle): void {
    this.#wishes.delete(owner);
    for (const helper of this.#of(owner)) this.#end(helper);
    this.share();
  }

  /** Gives each spare core to the owner that has the fewest helpers. */
  share(): void {
    const have = (owner: WorkerHandle) => this.#of(owner).length;
    while (this.#helpers.size - this.#of(undefined).length < this.spare_cores()) {
      const short = [...this.#wishes].filter(([owner, helpers]) => have(owner) < helpers);
      const owner = short.sort(([a], [b]) => have(a) - have(b)).at(0)?.[0];
      if (!owner) return;
      try {
        this.#lend(this.#of(undefined).at(0) ?? this.#hire(), owner);
      } catch {
        // The system has no more workers to give, and the owner needs none.
        this.#wishes.delete(owner);
      }
    }
  }

  #of(owner: WorkerHandle | undefined): Helper[] {
    return [...this.#helpers].filter((helper) => helper.owner === owner);
  }

  #hire(): Helper {
    const helper: Helper = { id: ++this.#last_id, worker: this.start() };
    helper.worker.listen(
      () => undefined,
      () => {
        // Another might crash as well, so the owner goes on with those that it has.
        if (helper.owner) this.#wishes.delete(helper.owner);
        helper.owner?.post({ type: 'helper', id: helper.id });
        this.#end(helper);
      },
    );
    helper.worker.keep_alive(false);
    this.#helpers.add(helper);
    return helper;
  }

  #lend(helper: Helper, owner: WorkerHandle): void {
    const { port1, port2 } = new MessageChannel();
    helper.keep?.();
    helper.owner = owner;
    helper.worker.post({ type: 'assist', port: port1 });
    owner.post({ type: 'helper', id: helper.id, port: port2 });
  }

  #release(helper: Helper): void {
    helper.owner?.post({ type: 'helper', id: helper.id });
    helper.owner = undefined;
    helper.worker.post({ type: 'assist' });
    helper.keep = after_idling(() => this.#end(helper));
  }

  #end(helper: Helper): void {
    helper.keep?.();
    helper.owner = undefined;
    helper.worker.terminate();
    this.#helpers.delete(helper);
  }
}
