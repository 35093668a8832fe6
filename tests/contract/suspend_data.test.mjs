// What a SCORM package keeps in its LMS.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundle } from '../../tools/bundle.mjs';

const code = await bundle('scorm/suspend_data.ts', String);
const { MOST_EXERCISES, read_suspend_data, write_suspend_data } = await import(
  `data:text/javascript,${encodeURIComponent(code)}`
);

let seed = 1;
const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
const text = (length) => Array.from({ length }, () => '|,01. "\\h'[below(9)]).join('');

test('format 1 is read', () => {
  assert.deepEqual(read_suspend_data('1|0.25,0,9,1h 0 7 +-|1,1,0,|'), [
    { share: 0.25, done: false, progress: '1h 0 7 +-' },
    { share: 1, done: true, progress: '' },
  ]);
  assert.deepEqual(read_suspend_data('2|1,1,0,|'), []);
});

test('the fullest page fits in 4,096 characters, comes back whole, and survives any cut', () => {
  for (let round = 0; round < 200; round++) {
    const standings = Array.from({ length: MOST_EXERCISES }, () => ({
      share: Number((below(162) / 161).toFixed(10)),
      done: below(2) === 1,
      progress: text(round === 0 ? 160 : below(161)),
    }));
    const data = write_suspend_data(standings);
    assert.ok(data.length <= 4096);
    assert.deepEqual(read_suspend_data(data), standings);
    for (const [i, read] of read_suspend_data(data.slice(0, below(data.length))).entries())
      assert.deepEqual(read, { ...standings[i], progress: read.progress && standings[i].progress });
  }
});

test('damaged data never gives a share outside 0 to 1', () => {
  for (let round = 0; round < 20_000; round++) {
    for (const { share } of read_suspend_data(
      `1|${below(3)}${text(below(3))},1,${text(below(20))}`,
    ))
      assert.ok(share >= 0 && share <= 1);
  }
});
