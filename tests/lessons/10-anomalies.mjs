import assert from 'node:assert/strict';
import { close, ml } from '../support/library.mjs';

const outliers = ({ X, labels_ }) => X.filter((_, i) => labels_[i] === -1);

/** Most detectors keep no labels, so the library gives them, from a model with the same threshold. */
function labelled({ X, offset_ }, model) {
  close(model.fit(X).offset_, offset_);
  return { X, labels_: model.predict(X), scores: model.score_samples(X) };
}

export async function facts({ figures, copy, fit }) {
  const by_density = async (contamination) => {
    const { k, 'random-state': random_state } = figures.density;
    const options = { n_components: k, n_init: 10, contamination, random_state };
    return labelled(
      await fit('density', { contamination }),
      new ml.MixtureDensityDetector(options),
    );
  };
  const density = await by_density(figures.density.contamination);
  assert.ok(
    outliers(density).some((point) => Math.hypot(...point) < 1.5),
    'one is near the middle',
  );
  const raised = 0.1;

  const forest = await copy('forest');
  const narration = forest.widget('narration');
  while (!/on average/.test(await narration.textContent())) await forest.click('step');
  const [trees, odd_row, odd_cuts, , typical_cuts] = (await narration.textContent())
    .match(/\d+(\.\d+)?/g)
    .map(Number);

  const by_forest = labelled(
    await fit('forest'),
    new ml.IsolationForest({ contamination: figures.forest.contamination, random_state: 0 }),
  );
  const by_factor = await fit('forest', { algorithm: 'local-outlier-factor' });
  const { X, scores } = by_forest;
  const [near, far] = figures.local.centers
    .split(' ')
    .slice(2)
    .map((place) => X.findIndex((point) => String(point) === place));
  assert.equal(odd_row, far);
  assert.deepEqual(
    [by_forest, by_factor].flatMap(({ labels_ }) => [labels_[near], labels_[far]]),
    [1, -1, -1, -1],
  );
  assert.equal(outliers(by_factor).length, outliers(by_forest).length);
  const factors = by_factor.negative_outlier_factor_.map((score) => -score);
  assert.equal(factors[near], Math.max(...factors));

  const novelty = await copy('novelty');
  const { offset_ } = await novelty.result();
  await novelty.click(await novelty.place(4, -3));
  assert.equal((await novelty.points()).length, density.X.length + 1);
  assert.equal((await novelty.result()).offset_, offset_, 'the boundary stays');

  const blind = await fit('challenge', {});
  const in_clump = ([x]) => x > 5;
  return {
    contamination: figures.density.contamination,
    points: density.X.length,
    flagged: outliers(density).length,
    raised,
    raised_flagged: outliers(await by_density(raised)).length,
    stripes: new Set(ml.make_stretched().y).size,
    trees,
    odd_cuts,
    typical_cuts,
    each_flags: outliers(by_forest).length,
    factor: factors[near],
    crowd: X.length,
    odder: scores.filter((score) => score < scores[near]).length,
    clump: blind.X.filter(in_clump).length,
    blind: figures.challenge['n-neighbors'],
    blind_flags: outliers(blind).filter(in_clump).length,
  };
}

export const solve = (figure) => figure.type('n-neighbors', '20');
