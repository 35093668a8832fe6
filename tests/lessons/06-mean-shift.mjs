import assert from 'node:assert/strict';
import { ml } from '../support/library.mjs';

/** The local maxima of the density, on a grid of some spacing from -3 to 9 in each column. */
function count_peaks(X, bandwidth, spacing) {
  const axis = Array.from({ length: 12 / spacing }, (_, i) => -3 + i * spacing);
  const flat = X[0].length === 1;
  const grid = flat ? axis.map((x) => [x]) : axis.flatMap((x) => axis.map((y) => [x, y]));
  const heights = new ml.KernelDensity({ bandwidth }).fit(X).score_samples(grid);
  const strides = flat ? [1] : [1, axis.length - 1, axis.length, axis.length + 1];
  const is_peak = (height, i) =>
    strides.every((by) => height > Math.max(heights[i - by], heights[i + by]));
  return heights.filter(is_peak).length;
}

export async function facts({ figures, shown, fit }) {
  const kernels = await shown('kernels');
  const line = await kernels.points();
  const [from, to, chance, , mean] = (await kernels.text('caption.density'))
    .match(/\d+(\.\d+)?/g)
    .map(Number);
  assert.ok(
    line.every(([x]) => Math.abs(x - mean) > 0.5),
    'the fitted bell peaks in the gap',
  );
  const [narrow, wide] = [0.1, 3];

  const climb = await shown('climb');
  await climb.element.evaluate((element, step) => element.seek(step), figures.climb['start-step']);
  const held = Number((await climb.text('narration')).match(/holds (\d+)/)[1]);
  const { X, cluster_centers_ } = await fit('climb');
  const map_peaks = count_peaks(X, figures.hills.bandwidth, 0.1);
  assert.ok(count_peaks(X, figures.hills.bandwidth / 2, 0.1) > map_peaks);
  const modes = async (bandwidth) => (await fit('climb', { bandwidth })).cluster_centers_.length;
  const [tiny, large, huge] = [0.6, 2.3, 3];

  const estimated = await fit('challenge', {});
  const estimate = ml.estimate_bandwidth(estimated.X);
  assert.equal(figures.challenge.bandwidth, Number(estimate.toFixed(2)));
  return {
    points: line.length,
    peaks: count_peaks(line, figures.kernels.bandwidth, 0.01),
    from,
    to,
    chance,
    inside: line.filter(([x]) => x >= from && x <= to).length,
    narrow,
    narrow_peaks: count_peaks(line, narrow, 0.01),
    wide,
    wide_peaks: count_peaks(line, wide, 0.01),
    map_bandwidth: figures.hills.bandwidth,
    map_peaks,
    held,
    windows: X.length,
    usual: figures.climb.bandwidth,
    modes: cluster_centers_.length,
    tiny,
    tiny_modes: await modes(tiny),
    large,
    large_modes: await modes(large),
    huge,
    huge_modes: await modes(huge),
    estimate,
    estimate_modes: estimated.cluster_centers_.length,
    groups: figures.challenge.centers.split(' ').length,
  };
}

export const solve = (figure) => figure.type('bandwidth', '1.1');
