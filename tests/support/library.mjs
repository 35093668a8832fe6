// The built library, and assertions on arrays.
import assert from 'node:assert/strict';
import { load } from 'cluster-playground';

export const ml = await load();

/** A matrix of one column. */
export const col = (...values) => values.map((value) => [value]);

/** Any array, however nested or typed, as one flat list. */
export function flat(value) {
  if (typeof value !== 'object' || value === null) return [value];
  const items = Array.from(value.data ?? value);
  return typeof items[0] === 'object' ? items.flatMap(flat) : items;
}

/** Numbers the clusters by their first rows, so that equal partitions are equal lists. Noise stays -1. */
export function partition(labels) {
  const numbers = new Map([[-1, -1]]);
  return flat(labels).map((label) => {
    if (!numbers.has(label)) numbers.set(label, numbers.size - 1);
    return numbers.get(label);
  });
}

/** Each entry within the tolerance: absolute up to 1, relative above. */
export function close(actual, expected, tolerance = 1e-6, what = 'value') {
  const [ours, theirs] = [flat(actual), flat(expected)];
  assert.equal(ours.length, theirs.length, `${what}: lengths differ`);
  ours.forEach((value, i) => {
    if (value === theirs[i] || Object.is(value, theirs[i])) return;
    const near =
      Number.isFinite(theirs[i]) &&
      Math.abs(value - theirs[i]) <= tolerance * Math.max(1, Math.abs(theirs[i]));
    if (!near) assert.fail(`${what}[${i}] is ${value}, expected ${theirs[i]}`);
  });
}

export function same(actual, expected, what = 'value') {
  close(actual, expected, 0, typeof what === 'string' ? what : 'value');
}
