import { type Call, type Fitted, type NativeFit, type NativeLibrary, unwrap } from './native.ts';
import { type Tensor, copy_of, from_native } from './values.ts';

export interface Step {
  /** From 1 to `total`. The last step is the result. */
  readonly index: number;
  readonly total: number;
  readonly message: string;
  /** The line of pseudo-code, from 1. */
  readonly line: number;
  /** The text of that line. */
  readonly code: string;
  /** -1 is noise, and -2 a point that is not placed yet. Computed when read. */
  readonly labels: Int32Array;
  /** The centres that the step shows. Computed when read. */
  readonly centers: Tensor;
}

interface Held {
  fit: NativeFit;
  bytes: number;
}

/** The engine holds the runs that were read last, within these limits. */
const HELD = { least: 2, most: 32, bytes: 100e6 };

/**
 * A step can be read for as long as it is held, but the garbage collector cannot see the engine's
 * memory. So steps keep only their call, and a run that was dropped meanwhile is made again.
 */
export class Stories {
  readonly #held = new Map<Call, Held>();

  constructor(
    private readonly library: NativeLibrary,
    private readonly run_fit: (call: Call, watched: true) => { fit: NativeFit; fitted: Fitted },
  ) {}

  /** Fits now, and gives the steps on demand. */
  tell(given: Call): { fitted: Fitted; steps: Generator<Step, void> } {
    const call = copy_of(given);
    if (call.parameters?.random_state === null)
      call.parameters.random_state = Math.floor(Math.random() * 2 ** 32);
    const { fitted, total } = this.#run(call);
    return { fitted, steps: this.#steps(call, total) };
  }

  *#steps(call: Call, total: number): Generator<Step, void> {
    for (let index = 1; index <= total; index++) {
      let frame: Pick<Step, 'labels' | 'centers'> | undefined;
      const read = () => (frame ??= from_native(unwrap(this.#fit_of(call).frame(index))) as Step);
      yield {
        index,
        total,
        ...unwrap(this.#fit_of(call).caption(index)),
        get labels() {
          return read().labels;
        },
        get centers() {
          return read().centers;
        },
      };
    }
  }

  #fit_of(call: Call): NativeFit {
    const held = this.#held.get(call);
    if (!held) return this.#run(call).fit;
    this.#held.delete(call);
    this.#held.set(call, held);
    return held.fit;
  }

  #run(call: Call): { fit: NativeFit; fitted: Fitted; total: number } {
    const before = this.library.bytes_in_use();
    const { fit, fitted } = this.run_fit(call, true);
    const steps = fit.steps();
    if ('error' in steps) fit.delete();
    const total = unwrap(steps);
    this.#held.set(call, { fit, bytes: this.library.bytes_in_use() - before });
    this.#drop_oldest();
    return { fit, fitted, total };
  }

  #drop_oldest(): void {
    let bytes = [...this.#held.values()].reduce((sum, held) => sum + held.bytes, 0);
    for (const [call, held] of this.#held) {
      const { size } = this.#held;
      if (size <= HELD.least || (size <= HELD.most && bytes <= HELD.bytes)) return;
      this.#held.delete(call);
      held.fit.delete();
      bytes -= held.bytes;
    }
  }
}
