import assert from 'node:assert/strict';
import { exports_of } from '../../tools/lessons_sources.mjs';
import { verdict } from '../support/lesson.mjs';
import { ml } from '../support/library.mjs';

const { TARGET_PERCENT } = await exports_of('11-uses');

/** What the challenge's pictures show, in order. */
const DIGITS = [...'9267081543'];

/** The rows of a fold's table of accuracy. */
async function accuracy(figure, fold) {
  const rows = await figure
    .widget(`${fold}.sheet.0`)
    .getByRole('row')
    .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
  return rows.slice(1).map(([name, right, percent]) => ({
    count: Number(name.match(/\d+/)?.[0]),
    right: Number(right),
    share: percent / 100,
  }));
}

const is_orange = ([red, green, blue]) => red > green + 40 && green > blue;

export async function facts({ shown, copy }) {
  const palette = async (changes) =>
    (await (await copy('photo', changes)).result()).cluster_centers_;
  const more_colours = 8;
  const colours = await palette();
  assert.ok(
    !colours.some(is_orange) && (await palette({ 'photo-k': more_colours })).some(is_orange),
  );
  const levels = new Uint8ClampedArray([-Infinity, Infinity]);

  const { X, y } = ml.load_digits();
  const { y_train, y_test } = ml.train_test_split(X, y, { random_state: 42 });
  const [pixels, distances] = await accuracy(await shown('features'), 'preprocessing');
  const [first, representatives, whole, closest, all] = await accuracy(
    await shown('spread'),
    'few-labels',
  );
  assert.deepEqual([first.count, all.right], [distances.count, pixels.right]);

  const revealed = await copy('challenge');
  await revealed.click('few-labels.option.reveal');
  const [few_first, few_representatives] = await accuracy(revealed, 'few-labels');
  const truth = await Promise.all(
    DIGITS.map((_, i) => revealed.widget(`few-labels.label.${i}`).inputValue()),
  );
  assert.deepEqual(truth, DIGITS);
  return {
    channels: colours[0].length,
    darkest: levels[0],
    brightest: levels[1],
    bits: colours[0].length * Math.log2(levels[1] + 1),
    colours: colours.length,
    few_bits: Math.log2(colours.length),
    more_colours,
    training: y_train.length,
    tests: y_test.length,
    pixels: pixels.count,
    k: distances.count,
    all: pixels.right,
    distances: distances.right,
    all_wrong: y_test.length - pixels.right,
    distances_wrong: y_test.length - distances.right,
    all_share: all.share,
    first: first.share,
    representatives: representatives.share,
    whole: whole.share,
    closest_share: closest.count / 100,
    closest: closest.share,
    few: few_first.count,
    target: TARGET_PERCENT / 100,
    few_first: few_first.share,
    few_representatives: few_representatives.share,
  };
}

export async function solve(figure) {
  const { page } = figure;
  await figure.click('few-labels.option.reveal');
  assert.match(await verdict(figure), /^Not yet.*Revealed labels do not count/);
  await figure.click('few-labels.option.reveal');
  for (const [i, digit] of DIGITS.entries()) {
    await figure.click(`few-labels.label.${i}`);
    await page.keyboard.type(digit);
    await page.keyboard.press('Enter');
    await figure.ready();
  }
}
