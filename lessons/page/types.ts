// What a file of lessons/figures exports: `figures`, by name, and a `challenge`.

/** The element's attributes (docs/embedding.md), and its height in pixels if that is not the usual. */
export type Figure = Record<string, string | number | true> & {
  height?: number;
  'phone-height'?: number;
};

export interface Matrix {
  data: Float64Array;
  shape: number[];
  tolist(): number[][];
}

/** The public library's scores and generators (docs/library.md). */
export type Library = Record<`${string}_score`, (a: unknown, b: unknown) => number> &
  Record<`make_${string}` | `load_${string}`, (options?: object) => { X: Matrix; y: Int32Array }>;

/** What the challenge's figure shows, after a fit. */
export interface Attempt<Result> {
  /** The fitted attributes, or the `detail` of the challenge's `event`. */
  result: Result;
  state: Record<string, unknown>;
  points: Matrix;
  /** Loads the library on first use. */
  library: () => Promise<Library>;
}

/** The `detail` of a `step` or `answer` event. Only the second has `tables`. */
export interface Shown<Name extends string = never> {
  figures: Record<Name, number>;
  tables: number[][][];
}

export interface Challenge<Result = { labels_: Int32Array }> {
  figure: Figure;
  /** What to judge: the fit, by default, or the numbers of a step or of a fold. */
  event?: 'result' | 'step' | 'answer';
  solved: (attempt: Attempt<Result>) => boolean | Promise<boolean>;
}
