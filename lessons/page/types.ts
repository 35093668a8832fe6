// What a file of lessons/figures exports: `figures`, by name, a `challenge` with its `goal`, and
// perhaps an `exercise` to do by hand.

/** The element's attributes (docs/embedding.md), and its height in pixels if that is not the usual. */
export type Figure = Record<string, string | number | true> & {
  height?: number;
  'phone-height'?: number;
};
