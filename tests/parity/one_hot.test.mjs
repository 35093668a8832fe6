import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ml, same } from '../support/library.mjs';
import { seeded } from '../support/read_table.mjs';
import { python } from '../support/reference.mjs';

const COLOURS = [['red'], ['green'], ['red'], ['blue']];

const SETTINGS = {
  drop: [null, 'first', 'if_binary'],
  handle_unknown: ['ignore', 'infrequent_if_exist', 'warn'],
  min_frequency: [null, null, 3, 0.2],
  max_categories: [null, null, 1, 2, 4],
};

function random_case(seed) {
  const { below, of } = seeded(seed);
  const pools = [
    ['a', 'B', 'b', '가', '😀', 'ｚ', '', null],
    [3, -1, 2.5, 10, 7],
    ['yes', 'no'],
  ];
  const rows = (length, reach) =>
    Array.from({ length }, () =>
      pools.map((pool) => pool[below(1 + below(Math.min(pool.length, reach)))]),
    );
  const options = Object.fromEntries(
    Object.entries(SETTINGS).map(([name, all]) => [name, of(all)]),
  );
  return { options, X: rows(5 + below(40), 8), fresh: [...rows(6, 8), ['new', 99, 'maybe']] };
}

test('OneHotEncoder matches scikit-learn on seeded tables and settings', async () => {
  const cases = Array.from({ length: 120 }, (_, seed) => random_case(seed + 1));
  cases.push(
    { options: {}, X: COLOURS, fresh: [['blue']] },
    { options: { drop: ['green'] }, X: COLOURS, fresh: COLOURS },
    { options: { categories: [['red', 'pink', 'green', 'blue']] }, X: COLOURS, fresh: [['pink']] },
    {
      options: { categories: [['red', 'green']], handle_unknown: 'ignore', min_frequency: 0.3 },
      X: COLOURS,
      fresh: COLOURS,
    },
  );
  const expected = await python(
    `
    from sklearn.preprocessing import OneHotEncoder
    result = []
    for case in cases:
        model = OneHotEncoder(**case['options']).fit(np.array(case['X'], dtype=object))
        Z = model.transform(np.array(case['fresh'], dtype=object))
        rare = getattr(model, 'infrequent_categories_', [None] * model.n_features_in_)
        back = model.inverse_transform(Z) if all(model._n_features_outs) else None
        result.append(dict(
            categories_=model.categories_, drop_idx_=model.drop_idx_, infrequent_categories_=rare,
            Z=Z.toarray(), back=back,
            names=[name.replace('None', 'null') for name in model.get_feature_names_out()]))`,
    { cases },
  );
  for (const [i, { options, X, fresh }] of cases.entries()) {
    const model = ml.from_json(JSON.stringify(new ml.OneHotEncoder(options).fit(X)));
    const Z = model.transform(fresh);
    const { categories_, drop_idx_, infrequent_categories_ } = model;
    const found = {
      ...{ categories_, drop_idx_, infrequent_categories_ },
      Z: Z.toarray().tolist(),
      back: expected[i].back && model.inverse_transform(Z),
      names: model.get_feature_names_out(),
    };
    assert.deepEqual(found, expected[i], JSON.stringify(cases[i]));
  }
});

test('it takes numbers, NaN and flags, and gives a dense matrix on request', () => {
  const encoder = new ml.OneHotEncoder({ sparse_output: false });
  const Z = encoder.fit_transform({ data: [2, NaN, 1, 2], shape: [4, 1] });
  assert.deepEqual(Z.tolist(), [
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 0],
    [0, 1, 0],
  ]);
  const restored = ml.from_json(JSON.stringify(encoder));
  assert.deepEqual(restored.inverse_transform(Z), [[2], [NaN], [1], [2]]);
  assert.deepEqual(encoder.fit([[true], [false]]).get_feature_names_out(['ok']), [
    'ok_false',
    'ok_true',
  ]);
});

test('it works in a pipeline, in a search and inside a Proxy', () => {
  const X = [...COLOURS, ...COLOURS, ...COLOURS];
  const y = X.map(([colour]) => (colour === 'red' ? 'warm' : 'cool'));
  const pipeline = new ml.Pipeline([
    ['hot', new ml.OneHotEncoder()],
    ['vote', new ml.KNeighborsClassifier({ n_neighbors: 1 })],
  ]);
  same(ml.from_json(JSON.stringify(pipeline.fit(X, y))).predict([['blue']]), ['cool']);
  const search = new ml.GridSearchCV(pipeline, { hot__drop: [null, 'first'] }, { cv: 3 });
  assert.equal(
    search.fit(
      X.map(([colour]) => [colour.length]),
      y,
    ).best_score_,
    1,
  );
  const encoder = new Proxy(new ml.OneHotEncoder(), {}).fit(COLOURS);
  encoder.categories_[0].length = 0;
  same(encoder.transform([['red']]).toarray(), [0, 0, 1]);
});

test('what it cannot take is refused with the cause', () => {
  const fit = (X, options) => () => new ml.OneHotEncoder(options).fit(X);
  for (const [call, code, message] of [
    [fit([]), 'invalid_data', /list of rows/],
    [fit(['a', 'b']), 'invalid_data', /list of rows/],
    [fit([['a'], ['b', 'c']]), 'invalid_data', /equally long/],
    [fit([['a'], [{}]]), 'invalid_data', /row 1, column 0/],
    [fit([['a'], [1]]), 'invalid_data', /more than one type/],
    [fit(COLOURS, { categories: [['red']] }), 'invalid_data', /Row 1 .* "green"/],
    [fit(COLOURS, { categories: [['a'], ['b']] }), 'invalid_parameter', /2 entries/],
    [fit(COLOURS, { drop: ['pink'] }), 'invalid_parameter', /"pink"/],
    [fit(COLOURS, { drop: 'last' }), 'invalid_parameter', /drop is "last"/],
    [fit(COLOURS, { max_categories: 0 }), 'invalid_parameter', /max_categories/],
    [fit(COLOURS, { colour: 1 }), 'invalid_parameter', /colour/],
    [() => fit(COLOURS)().transform([['pink']]), 'invalid_data', /"pink" in column 0/],
    [() => fit(COLOURS)().transform([['red', 'red']]), 'invalid_data', /2 columns/],
    [() => fit(COLOURS)().inverse_transform([[0, 0, 0]]), 'invalid_data', /only zeros/],
    [() => new ml.OneHotEncoder().transform(COLOURS), 'not_fitted', /fit/],
  ])
    assert.throws(call, { code, message });
  const stored = { ...fit(COLOURS)().toJSON(), checksum: undefined };
  stored.model.fitted.columns[0].dropped = 3;
  assert.throws(() => ml.from_json(JSON.stringify(stored)), { code: 'invalid_model' });
});
