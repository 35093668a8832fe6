import type { LibraryExports, NativeFit, NativeLibrary, Outcome } from '../library/native.ts';
import type { Crew } from './crew.ts';
import type { FromWorker, LibraryCall } from './messages.ts';
import { Turns } from './turns.ts';

const PROGRESS_EVERY_MS = 50;
const SLICE_MS = 12;

/** Runs the library's fits and long functions, one after another. */
export class LibraryFits {
  readonly #turns: Turns;
  #fit: NativeFit | undefined;
  #reported_at = 0;

  constructor(
    private readonly exports: LibraryExports,
    private readonly library: NativeLibrary,
    private readonly crew: Crew,
    private readonly post: (message: FromWorker) => void,
    on_crash: (error: unknown) => void,
  ) {
    this.#turns = new Turns(() => this.#work(), on_crash);
  }

  start({ type, call }: LibraryCall): void {
    const fit = (this.#fit = new this.exports.Fit(this.library));
    const outcome = type === 'fit' ? fit.start(call, false) : fit.start_function(call);
    if ('error' in outcome) return this.#end(outcome);
    this.#report(0);
    this.#turns.wake();
  }

  #work(): boolean {
    if (!this.#fit) return false;
    const outcome = this.#fit.advance(this.crew.slice_ms(SLICE_MS));
    if (!('value' in outcome) || typeof outcome.value !== 'number') {
      this.#end(outcome);
      return false;
    }
    this.crew.direct(true);
    if (performance.now() - this.#reported_at >= PROGRESS_EVERY_MS) this.#report(outcome.value);
    return true;
  }

  #report(share: number): void {
    this.#reported_at = performance.now();
    this.post({ type: 'progress', share });
  }

  #end(outcome: Outcome<unknown>): void {
    this.#fit?.delete();
    this.#fit = undefined;
    this.crew.direct(false);
    this.post({ type: 'fitted', outcome });
  }
}
