// Carries the messages between a worker and its helpers (src/parallel), on ports of their own.
import { type FromWorker, type Parcel, hand_over } from './messages.ts';
import { Turns } from './turns.ts';

/** src/bindings/crew.cpp */
interface NativeCrew {
  join(helper: number): void;
  leave(helper: number): void;
  receive(helper: number, report: Parcel): void;
  direct(busy: boolean): number;
}

interface NativeHelper {
  receive(order: Parcel): void;
  busy(): boolean;
  work(milliseconds: number): Parcel | null;
  delete(): void;
}

export interface CrewExports {
  Crew: new (send: (helper: number, order: Parcel) => void) => NativeCrew;
  Helper: new () => NativeHelper;
}

/** Short, because a message that waits for the end of a slice may leave a core idle. */
const SHARED_SLICE_MS = 2;

/** The side of the worker that owns the work. The page, or the library's caller, sends it helpers. */
export class Crew {
  readonly #ports = new Map<number, MessagePort>();
  readonly #native: NativeCrew;
  #wanted = 0;
  #busy = false;

  constructor(
    exports: CrewExports,
    private readonly post: (message: FromWorker) => void,
  ) {
    this.#native = new exports.Crew((helper, order) => {
      const port = this.#ports.get(helper);
      if (port) hand_over(port, order);
    });
  }

  /** How long the next slice of work should be. */
  slice_ms(alone: number): number {
    return this.#wanted > 0 || this.#ports.size > 0 ? SHARED_SLICE_MS : alone;
  }

  /** Without a port, the helper is gone. */
  set_helper(helper: number, port?: MessagePort): void {
    this.#ports.get(helper)?.close();
    this.#ports.delete(helper);
    this.#native.leave(helper);
    if (port) {
      this.#ports.set(helper, port);
      this.#native.join(helper);
      port.onmessage = ({ data }: MessageEvent<Parcel>) => {
        if (this.#ports.get(helper) !== port) return;
        this.#native.receive(helper, data);
        this.direct(this.#busy);
      };
    }
    this.direct(this.#busy);
  }

  /** Follows every slice of work. */
  direct(busy: boolean): void {
    this.#busy = busy;
    const helpers = this.#native.direct(busy);
    if (helpers !== this.#wanted) this.post({ type: 'wants', helpers });
    this.#wanted = helpers;
  }
}

/** Runs the tasks that come through `port`. Returns a function that drops them all. */
export function assist(
  exports: CrewExports,
  port: MessagePort,
  on_crash: (error: unknown) => void,
): () => void {
  let helper: NativeHelper | undefined = new exports.Helper();
  const turns = new Turns(() => {
    const report = helper?.busy() && helper.work(SHARED_SLICE_MS);
    if (report) hand_over(port, report);
    return helper?.busy() ?? false;
  }, on_crash);
  port.onmessage = ({ data }: MessageEvent<Parcel>) => {
    helper?.receive(data);
    turns.wake();
  };
  return () => {
    port.close();
    turns.stop();
    helper?.delete();
    helper = undefined;
  };
}
