/** Returns a function that draws the same numbers between 0 and 1 for the same positive seed. */
export function seeded_random(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}
