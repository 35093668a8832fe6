// The workers that a page's elements share. One that crashes or falls silent is replaced.
import basic_ids from 'built:basic-ids';
import type { Parcel, ToWorker, WorkerHandle } from '../worker/messages.ts';
import { once, wasm_asset, worker_source } from './assets.ts';
import type { EngineRequest } from './native.ts';
import { type Edition, load_sentences } from './ui_module.ts';
import { start_worker } from './start_worker.ts';

export interface EngineClient {
  receive(reply: Parcel): void;
  /** What the worker held is gone, and so are the requests that it had not answered. */
  lost(failed: boolean): void;
}

export interface EngineLink {
  send(request: EngineRequest): void;
  close(): void;
}

const MOST_WORKERS = 2;
const STUCK_AFTER_MS = 15_000;
const BASIC = new Set(['', ...basic_ids.split(' ')]);

/** Fetches the worker's script and texts too, so that all arrive together. */
export function load_engine(edition: Edition): Promise<WebAssembly.Module> {
  return once(edition, async () => {
    const [module] = await Promise.all([
      wasm_asset(`${edition}.wasm`),
      worker_source(edition),
      load_sentences(edition),
    ]);
    return module;
  });
}

class Slot {
  readonly clients = new Map<number, EngineClient>();
  #edition: Edition = 'basic';
  #worker: Promise<WorkerHandle> | undefined;
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  send(session: number, { parcel, needs }: EngineRequest): void {
    if (this.#edition === 'basic' && !needs.every((id) => BASIC.has(id))) {
      this.#edition = 'engine';
      if (this.#worker) return this.#replace(false);
    }
    this.#post({ type: 'request', session, parcel });
  }

  close(session: number): void {
    this.clients.delete(session);
    if (this.clients.size === 0) this.#replace(false);
    else if (this.#worker) this.#post({ type: 'close', session });
  }

  #post(message: ToWorker): void {
    const starting = (this.#worker ??= this.#start());
    starting.then(
      (worker) => {
        if (this.#worker !== starting) return;
        worker.post(message);
        if (message.type === 'request' && this.#watchdog === undefined) this.#watch(true);
      },
      () => this.#worker === starting && this.#replace(true),
    );
  }

  async #start(): Promise<WorkerHandle> {
    const worker = await start_worker(this.#edition, load_engine(this.#edition));
    worker.listen(
      (message) => {
        if (message.type === 'reply') this.clients.get(message.session)?.receive(message.parcel);
        if (message.type === 'alive') this.#watch(message.busy);
      },
      () => this.#replace(true),
    );
    return worker;
  }

  #watch(busy: boolean): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = busy ? setTimeout(() => this.#replace(true), STUCK_AFTER_MS) : undefined;
  }

  #replace(failed: boolean): void {
    this.#watch(false);
    this.#worker?.then((worker) => worker.terminate()).catch(() => undefined);
    this.#worker = undefined;
    for (const client of this.clients.values()) client.lost(failed);
  }
}

const slots = Array.from({ length: MOST_WORKERS }, () => new Slot());
let sessions = 0;

export function connect_engine(client: EngineClient): EngineLink {
  const session = ++sessions;
  const slot = slots.reduce((least, other) =>
    other.clients.size < least.clients.size ? other : least,
  );
  slot.clients.set(session, client);
  return { send: (request) => slot.send(session, request), close: () => slot.close(session) };
}
