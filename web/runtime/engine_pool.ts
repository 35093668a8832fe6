// The workers that a page's elements share. One that crashes or falls silent is replaced.
import basic_ids from 'built:basic-ids';
import type { Helpers } from '../worker/helpers.ts';
import { type Parcel, type ToWorker, type WorkerHandle, release } from '../worker/messages.ts';
import { spawn_worker } from '../worker/spawn.ts';
import { load_script, once, wasm_asset, worker_source } from './assets.ts';
import { copy_out, let_go } from '../scene/loans.ts';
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

/** Elements are shared out among the first two workers. The others are for slow models in Compare. */
const MOST_WORKERS = 4;
const MOST_CORES = 8;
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

const cores = () => Math.min(navigator.hardwareConcurrency, MOST_CORES);
let helpers: Promise<Helpers> | undefined;

/** Only the full engine asks for helpers, so all that they need is there. */
async function load_helpers(): Promise<Helpers> {
  const [script, source, module] = await Promise.all([
    load_script<typeof import('../worker/serve.ts')>('engine'),
    worker_source('engine'),
    load_engine('engine'),
  ]);
  const start = () => {
    const worker = spawn_worker(source);
    worker.post({ type: 'start', module });
    return worker;
  };
  return new script.Helpers(start, () => cores() - slots.filter((slot) => slot.busy).length);
}

class Slot {
  readonly clients = new Map<number, EngineClient>();
  #edition: Edition = 'basic';
  #worker: Promise<WorkerHandle> | undefined;
  /** Settles once the messages so far have gone to that worker. */
  #posted: Promise<unknown> | undefined;
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  get busy(): boolean {
    return this.#watchdog !== undefined;
  }

  /** Starts its worker ahead of the first request, which tries again if this fails. */
  warm_up(): void {
    const starting = (this.#worker ??= this.#start());
    starting.catch(() => this.#worker === starting && !this.#posted && this.#end_worker());
  }

  send(session: number, { parcel, needs }: EngineRequest): void {
    if (this.#edition === 'basic' && !needs.every((id) => BASIC.has(id))) {
      this.#edition = 'engine';
      if (!this.#posted) this.#end_worker();
      if (this.#worker) {
        // Its element will ask the new worker again.
        parcel.forEach(let_go);
        release(parcel);
        return this.#replace(false);
      }
    }
    const may_refer = cores() > 1;
    void this.#post(async () => ({
      type: 'request',
      session,
      parcel: await copy_out(parcel),
      may_refer,
    })).finally(() => parcel.forEach(let_go));
  }

  close(session: number): void {
    this.clients.delete(session);
    if (this.clients.size === 0) this.#replace(false);
    else if (this.#worker) void this.#post(() => ({ type: 'close', session }));
  }

  /** Messages are made in their order, and only for a worker that is there to take them. */
  #post(make: () => ToWorker | Promise<ToWorker>): Promise<unknown> {
    const starting = (this.#worker ??= this.#start());
    const post = async ([worker]: [WorkerHandle, unknown]) => {
      if (this.#worker !== starting) return;
      const message = await make();
      if (this.#worker !== starting) return release(message);
      worker.post(message);
      if (message.type === 'request' && this.#watchdog === undefined) this.#watch(true);
    };
    return (this.#posted = Promise.all([starting, this.#posted])
      .then(post)
      .catch(() => this.#worker === starting && this.#replace(true)));
  }

  async #start(): Promise<WorkerHandle> {
    const worker = await start_worker(this.#edition, load_engine(this.#edition));
    worker.listen(
      (message) => {
        if (message.type === 'reply') {
          this.clients.get(message.session)?.receive(message.parcel);
          release(message.parcel.slice(1));
        }
        if (message.type === 'alive') this.#watch(message.busy);
        if (message.type === 'wants')
          void (helpers ??= load_helpers()).then((all) => all.want(worker, message.helpers));
      },
      () => this.#replace(true),
    );
    return worker;
  }

  #watch(busy: boolean): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = busy ? setTimeout(() => this.#replace(true), STUCK_AFTER_MS) : undefined;
    if (!busy) void helpers?.then((all) => all.share());
  }

  #end_worker(): void {
    this.#watch(false);
    this.#worker
      ?.then((worker) => (worker.terminate(), helpers?.then((all) => all.forget(worker))))
      .catch(() => undefined);
    this.#worker = this.#posted = undefined;
  }

  #replace(failed: boolean): void {
    this.#end_worker();
    for (const client of this.clients.values()) client.lost(failed);
  }
}

const slots = Array.from({ length: MOST_WORKERS }, () => new Slot());
let sessions = 0;

/** For an element that is loading. A worker cannot start while the page draws its first frame. */
export function prepare_engine(): void {
  load_engine('basic').catch(() => undefined);
  if (slots[0].clients.size === 0) slots[0].warm_up();
}

function open_session(slot: Slot, client: EngineClient): EngineLink {
  const session = ++sessions;
  slot.clients.set(session, client);
  return { send: (request) => slot.send(session, request), close: () => slot.close(session) };
}

export function connect_engine(client: EngineClient): EngineLink {
  const home = slots[1].clients.size < slots[0].clients.size ? 1 : 0;
  const shared = open_session(slots[home], client);
  const own = new Map<number, EngineLink>();
  return {
    send(request) {
      const { model, apart } = request;
      if (!apart) {
        own.get(model)?.close();
        own.delete(model);
      } else if (!own.has(model)) {
        // More workers than cores would slow each other, and so falsify the times that are compared.
        const place = (home + own.size + 1) % Math.min(cores(), MOST_WORKERS);
        own.set(model, open_session(slots[place], client));
      }
      (own.get(model) ?? shared).send(request);
    },
    close() {
      for (const link of [shared, ...own.values()]) link.close();
    },
  };
}
