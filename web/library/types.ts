// The hand-written part of the library's public types. tools/types.mjs adds the catalogue's.
export type { LoadOptions } from './assemble.ts';
export type { AsyncOptions } from './background.ts';
export type { Step } from './steps.ts';
export type { Labels, MatrixLike, Numbers, Tensor, TensorLike } from './values.ts';

export interface Estimator<Parameters> {
  get_params(): Required<Parameters>;
  /** They take effect at the next fit. */
  set_params(parameters: Parameters): this;
  /** What the last fit has to say, such as that it did not converge. */
  readonly warnings_: string[];
}

/** What the library has besides the catalogue's entries. */
export type Composites = object;
