import type { FromWorker, Parcel } from './messages.ts';

/** src/bindings/session.cpp */
interface NativeSession {
  receive(request: Parcel): void;
  busy(): boolean;
  work(milliseconds: number): Parcel | null;
  delete(): void;
}

export interface SessionExports {
  Session: new () => NativeSession;
}

const SLICE_MS = 12;

/** Gives the elements' sessions time slices in turn, and reads new messages between them. */
export class Sessions {
  readonly #sessions = new Map<number, NativeSession>();
  // Unlike a timer, a message is not delayed.
  readonly #channel = new MessageChannel();
  #scheduled = false;

  constructor(
    private readonly exports: SessionExports,
    private readonly post: (message: FromWorker) => void,
    on_crash: (error: unknown) => void,
  ) {
    this.#channel.port1.onmessage = () => {
      try {
        this.#work();
      } catch (error) {
        on_crash(error);
      }
    };
  }

  stop(): void {
    this.#channel.port1.close();
    this.#sessions.clear();
  }

  request(id: number, parcel: Parcel): void {
    const session = this.#sessions.get(id) ?? new this.exports.Session();
    this.#sessions.set(id, session);
    session.receive(parcel);
    if (!this.#scheduled) this.#work();
  }

  close(id: number): void {
    this.#sessions.get(id)?.delete();
    this.#sessions.delete(id);
  }

  #work(): void {
    const next = () => [...this.#sessions].find(([, session]) => session.busy());
    const [id, session] = next() ?? [];
    if (id !== undefined && session) {
      const parcel = session.work(SLICE_MS);
      if (parcel) this.post({ type: 'reply', session: id, parcel });
      // To the back of the queue.
      this.#sessions.delete(id);
      this.#sessions.set(id, session);
    }
    this.#scheduled = next() !== undefined;
    this.post({ type: 'alive', busy: this.#scheduled });
    if (this.#scheduled) this.#channel.port2.postMessage(null);
  }
}
