import { type NativeFit, unwrap } from './native.ts';
import { type Tensor, from_native } from './values.ts';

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

// A step can be read for as long as it is held, so the fit goes only when its last step does.
const unreachable = new FinalizationRegistry<NativeFit>((fit) => fit.delete());

/** The steps of a finished, watched fit, which this takes over. */
export function steps_of(fit: NativeFit): Generator<Step, void> {
  const story = { fit };
  unreachable.register(story, fit);
  return tell(story);
}

function* tell(story: { fit: NativeFit }): Generator<Step, void> {
  const total = unwrap(story.fit.steps());
  for (let index = 1; index <= total; index++) {
    let frame: Pick<Step, 'labels' | 'centers'> | undefined;
    const read = () => (frame ??= from_native(unwrap(story.fit.frame(index))) as Step);
    yield {
      index,
      total,
      ...unwrap(story.fit.caption(index)),
      get labels() {
        return read().labels;
      },
      get centers() {
        return read().centers;
      },
    };
  }
}
