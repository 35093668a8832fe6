import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIVE_BLOBS_OPTIONS } from '../support/centroid.mjs';
import { close, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const CURVES = [
  {},
  { n_samples: 1 },
  { n_samples: 101, noise: 0.1 },
  { n_samples: [7, 30], noise: 0 },
  { n_samples: 3, noise: 2, shuffle: false },
];
const CASES = {
  make_blobs: [
    {},
    FIVE_BLOBS_OPTIONS,
    { n_samples: 2, centers: 5 },
    { n_samples: 101, n_features: 1, centers: 7, shuffle: false },
    { n_samples: 50, n_features: 30, cluster_std: 0.1, center_box: [100, 101] },
    { n_samples: [3, 20, 9], cluster_std: [1, 0, 3] },
    {
      n_samples: [4, 5],
      centers: [
        [1, 2, 3],
        [4, 5, 6],
      ],
    },
  ],
  make_moons: CURVES,
  make_circles: [...CURVES, { factor: 0.3, noise: 0.05 }],
};

for (const [name, cases] of Object.entries(CASES)) {
  test(`${name} gives scikit-learn's points`, async () => {
    for (const random_state of [0, 42, 2 ** 32 - 1]) {
      for (const given of cases) {
        const options = { ...given, random_state };
        const [X, y] = await python(
          `
          from sklearn import datasets
          for key in ("n_samples", "center_box"):
              if isinstance(options.get(key), list): options[key] = tuple(options[key])
          result = getattr(datasets, name)(**options)`,
          { name, options },
        );
        const ours = ml[name](options);
        close(ours.X, X, 1e-13);
        same(ours.X.shape, [X.length, X[0].length]);
        same(ours.y, y);
      }
    }
  });
}

test('make_blobs returns its centres when asked', () => {
  const { X, y, centers } = ml.make_blobs({ cluster_std: 0, return_centers: true });
  same(
    X,
    Array.from(y, (blob) => centers.tolist()[blob]),
  );
});

test("make_five_blobs gives the textbook's points", () => {
  const { X } = ml.make_five_blobs();
  close(X.tolist()[0], [-2.698239414688355, 1.3454702007311967], 1e-15);
  same(X, ml.make_blobs({ ...FIVE_BLOBS_OPTIONS, random_state: 7 }).X);
});

test('each teaching shape has the size asked for, and follows its seed', () => {
  const groups = { five_blobs: 5, stretched: 3, unequal: 3, spirals: 2, smiley: 4, uniform: 1 };
  for (const [shape, expected] of Object.entries(groups)) {
    const make = (n_samples, random_state) => ml[`make_${shape}`]({ n_samples, random_state });
    for (const n of [1, 2, 11, 403]) {
      const { X, y } = make(n, 1);
      same([...X.shape, y.length], [n, 2, n]);
      assert.ok(X.data.every(Number.isFinite));
    }
    assert.equal(new Set(make(100, 1).y).size, expected);
    same(make(100, 1).X, make(100, 1).X);
    assert.notDeepEqual(make(100, 1).X.data, make(100, 2).X.data);
  }
});

test('sizes beyond the limits are refused', () => {
  const refuses = (call, message) => assert.throws(call, { code: 'too_large', message });
  refuses(() => ml.make_moons({ n_samples: 5_000_001 }), /n_samples.*5,?000,?000/);
  refuses(() => ml.make_smiley({ n_samples: 2e9 }), /n_samples/);
  refuses(() => ml.make_blobs({ n_samples: [2e9, 2e9] }), /n_samples/);
  refuses(() => ml.make_blobs({ n_samples: 1e6, n_features: 51 }), /50,?000,?000/);
  refuses(() => ml.make_blobs({ centers: 2e9 }), /centers/);
});

test('arguments that disagree are refused', () => {
  const refuses = (options, message) =>
    assert.throws(() => ml.make_blobs(options), { code: 'invalid_parameter', message });
  refuses({ centers: 0 }, /centers/);
  refuses({ n_samples: [] }, /n_samples/);
  refuses({ n_samples: [1.5, 2] }, /whole/);
  refuses({ n_samples: [1, 2], centers: 3 }, /n_samples/);
  refuses({ cluster_std: [1, 2] }, /cluster_std/);
  refuses({ center_box: [1] }, /center_box/);
});
