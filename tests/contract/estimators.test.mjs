// What every estimator in the catalogue promises.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { read_texts } from '../../tools/texts.mjs';
import { catalogue } from '../support/catalogue.mjs';
import { close, flat, ml, same } from '../support/library.mjs';

const texts = read_texts('en');

// Three groups on a grid of 1/1024, so that adding a large offset rounds nothing.
const GROUPS = ml
  .make_blobs({
    n_samples: 60,
    centers: [
      [0, 0],
      [6, 1],
      [2, 7],
    ],
    cluster_std: 0.3,
    random_state: 1,
  })
  .X.tolist()
  .map((row) => row.map((x) => Math.round(x * 1024) / 1024));

/** A projection that does not centre its data keeps an offset, but must keep the shape too. */
const from_first_row = ({ data, shape }) => data.map((x, i) => x - data[i % shape[1]]);

for (const entry of catalogue.estimators) {
  const declares = (name) => entry.parameters.some((parameter) => parameter.name === name);
  const outputs = (name) => entry.outputs.some((output) => output.name === name);
  const offers = (name) => entry.methods.some((method) => method.name === name);
  const supervised = entry.fit.inputs[1]?.required;
  const detects = outputs('offset_');
  const transforms =
    (offers('transform') || outputs('embedding_')) && !outputs('labels_') && !detects;
  // The groups have two columns, so a transformer can keep no more.
  const make = (k = transforms ? 2 : 3) => {
    const wanted = { random_state: 0, n_clusters: k, n_components: k };
    return new ml[entry.name](
      Object.fromEntries(Object.entries(wanted).filter(([name]) => declares(name))),
    );
  };
  const inputs = (X) => (supervised ? [X, X.map((_, i) => i % 3)] : [X]);
  const fit = (X, k) => make(k).fit(...inputs(X));
  const attributes = (model) => entry.outputs.map(({ name }) => model[name]);
  const labels = (model, X) => model.labels_ ?? model.predict?.(X);
  /** A detector's steps label inliers 0, not +1. Transformers' steps label nothing. */
  const shown_labels = (model, X) => {
    if (detects)
      return make()
        .fit_predict(X)
        .map((sign) => Math.min(sign, 0));
    return (transforms ? null : labels(model, X)) ?? Array(X.length).fill(-2);
  };
  const refuses = (X, pattern) =>
    assert.throws(() => fit(X), { code: 'invalid_data', message: pattern });

  /** Fits and tells every step, or else refuses in a whole sentence. */
  const survives = (X, k) => {
    const model = make(k);
    try {
      if (entry.id) [...model.steps(...inputs(X))].forEach(check_step);
      else model.fit(...inputs(X));
    } catch (error) {
      if (!/^invalid_(data|parameter)$/.test(error.code)) throw error;
      assert.match(error.message, /^[^{}]+ [^{}]+\.$/);
      return;
    }
    for (const value of attributes(model)) assert.ok(!flat(value).some(Number.isNaN));
    for (const warning of model.warnings_) assert.match(warning, /^[^{}]+ [^{}]+\.$/);
  };
  const check_step = (step) => {
    assert.match(step.message, /^[^{}]+ [^{}]+$/);
    assert.doesNotMatch(step.message, /NaN/);
    assert.ok(step.line >= 0 && step.line <= entry.code_lines);
    assert.ok(step.centers.data.every(Number.isFinite));
  };

  describe(entry.name, () => {
    const check = (title, body) => test(`${entry.name} ${title}`, body);

    check('refuses empty input', () => {
      refuses([], /empty/);
      refuses([[]], /empty/);
    });

    check('names the row and column of a bad cell', () => {
      for (const bad of [NaN, Infinity, 'three', null, 1e200]) {
        refuses(
          [
            [0, 1],
            [2, 3],
            [4, bad],
          ],
          /row 2, column 1/,
        );
      }
      refuses([[0, 1], [2]], /Row 1 of X has 1 column/);
    });

    // Only the small limits are tried, as the others take hundreds of megabytes to pass.
    for (const { given, narrow } of entry.row_limits.filter((limit) => limit.narrow < 1e6)) {
      check(`refuses one row more than its listed limit with ${JSON.stringify(given)}`, () => {
        const X = { data: new Float64Array(2 * narrow + 2), shape: [narrow + 1, 2] };
        assert.throws(() => new ml[entry.name](given).fit(X), {
          code: 'too_large',
          message: new RegExp(narrow.toLocaleString('en-GB')),
        });
      });
    }

    check('refuses an unknown option', () => {
      assert.throws(() => new ml[entry.name]({ colour: 1 }), {
        code: 'invalid_parameter',
        message: /colour/,
      });
    });

    check('copes with one point, two points and duplicates', () => {
      survives([[1, 2]], 1);
      survives([[1, 2]], 3);
      survives([[1], [2]], 2);
      survives(Array(30).fill([1, 2]), 1);
      survives(Array(30).fill([1, 2]), 3);
      survives([...Array(15).fill([1, 2, 3]), ...Array(15).fill([4, 4, 4])], 3);
    });

    check('is repeatable, and leaves its input alone', () => {
      const X = structuredClone(GROUPS);
      assert.deepEqual(attributes(fit(X)), attributes(fit(X)));
      assert.deepEqual(X, GROUPS);
    });

    check('is not moved by a large offset', () => {
      const answer = (X) => {
        const model = fit(X);
        if (detects) return make().fit_predict(X);
        if (transforms) return from_first_row(model.embedding_ ?? model.transform(X));
        if (offers('mahalanobis')) return model.support_;
        return labels(model, X) ?? model.score_samples?.(X) ?? model.kneighbors(X).distances;
      };
      close(answer(GROUPS.map((row) => row.map((x) => x + 1.7e9))), answer(GROUPS));
    });

    check('gives the same in a worker, and can be cancelled', async () => {
      const model = await make().fit_async(...inputs(GROUPS));
      assert.deepEqual(attributes(model), attributes(fit(GROUPS)));
      // Some detectors predict only for new points, and refuse by default.
      if (!detects) assert.deepEqual(model.predict?.(GROUPS), fit(GROUPS).predict?.(GROUPS));
      assert.deepEqual(model.transform?.(GROUPS), fit(GROUPS).transform?.(GROUPS));

      const controller = new AbortController();
      const cancelled = make();
      const pending = cancelled.fit_async(...inputs(GROUPS), { signal: controller.signal });
      controller.abort();
      await assert.rejects(pending, { name: 'AbortError' });
      assert.equal(cancelled.n_features_in_, undefined);
    });

    check('has its texts', () => {
      const keys = [`doc.${entry.name}`];
      if (entry.id) {
        keys.push(`${entry.id}.title`, `${entry.id}.about`);
        for (let line = 1; line <= entry.code_lines; line++) keys.push(`${entry.id}.code.${line}`);
        for (const { name, offered } of entry.parameters) {
          if (offered && !texts[`help.${name}`]) keys.push(`${entry.id}.help.${name}`);
        }
      }
      assert.deepEqual(
        keys.filter((key) => !texts[key]),
        [],
      );
    });

    if (!entry.id) return;
    check('steps to exactly what fit gives', () => {
      const stepped = make();
      const steps = [...stepped.steps(...inputs(GROUPS))];
      assert.ok(steps.length > 1);
      assert.deepEqual(attributes(stepped), attributes(fit(GROUPS)));
      steps.forEach(check_step);
      same(steps.at(-1).labels, shown_labels(stepped, GROUPS));

      const backwards = [...make().steps(...inputs(GROUPS))].reverse().map((step) => ({ ...step }));
      assert.deepEqual(
        backwards.reverse(),
        steps.map((step) => ({ ...step })),
      );
    });
  });
}
