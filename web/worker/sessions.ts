import { type FromWorker, type Parcel, type ToWorker, release } from './messages.ts';
import { Turns } from './turns.ts';

/** src/bindings/session.cpp */
interface NativeSession {
  receive(request: Parcel): void;
  busy(): boolean;
  work(milliseconds: number): Parcel | null;
  delete(): void;
}

export interface SessionExports {
  Session: new (may_refer: boolean) => NativeSession;
}

/** What has a say in the slices of work: the full engine's `Crew`. */
export interface Pacer {
  slice_ms(alone: number): number;
  direct(busy: boolean): void;
}

const SLICE_MS = 12;

/** Gives the elements' sessions time slices in turn, and reads new messages between them. */
export class Sessions {
  readonly #sessions = new Map<number, NativeSession>();
  readonly #turns: Turns;
  #alive_at = 0;

  constructor(
    private readonly exports: SessionExports,
    private readonly post: (message: FromWorker) => void,
    on_crash: (error: unknown) => void,
    private readonly crew?: Pacer,
  ) {
    this.#turns = new Turns(() => this.#work(), on_crash);
  }

  stop(): void {
    this.#turns.stop();
    this.#sessions.clear();
  }

  request({ session: id, parcel, may_refer }: ToWorker & { type: 'request' }): void {
    const session = this.#sessions.get(id) ?? new this.exports.Session(may_refer);
    this.#sessions.set(id, session);
    session.receive(parcel);
    release(parcel.slice(1));
    this.#turns.wake();
  }

  close(id: number): void {
    this.#sessions.get(id)?.delete();
    this.#sessions.delete(id);
  }

  #work(): boolean {
    const next = () => [...this.#sessions].find(([, session]) => session.busy());
    const [id, session] = next() ?? [];
    if (id !== undefined && session) {
      const parcel = session.work(this.crew?.slice_ms(SLICE_MS) ?? SLICE_MS);
      if (parcel) this.post({ type: 'reply', session: id, parcel });
      // To the back of the queue.
      this.#sessions.delete(id);
      this.#sessions.set(id, session);
    }
    const busy = next() !== undefined;
    this.crew?.direct(busy);
    if (!busy || performance.now() - this.#alive_at >= SLICE_MS) {
      this.#alive_at = performance.now();
      this.post({ type: 'alive', busy });
    }
    return busy;
  }
}
