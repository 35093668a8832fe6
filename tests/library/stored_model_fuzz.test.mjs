// Damaged models, from seeds. FUZZ_ROUNDS tries more of them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ml } from '../support/library.mjs';
import { EXAMPLES, answers_of, calls_of } from '../support/models.mjs';
import { seeded_random } from '../support/random.mjs';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 150);
const NUMBERS = [0, 1, -1, 2, 3, 0.5, -7, 23, 24, 1000, 2 ** 31 - 1, -(2 ** 31), 1e300, 1e-320];
const ODD_CELLS = [...NUMBERS, NaN, Infinity, -Infinity];
const ODD_VALUES = [
  ...[...NUMBERS, null, true, false, '', 'auto', 'precomputed', 'haversine', 'diag', [], {}],
  ...[['a'], [[1]], { $value: 'NaN' }, { $float64: '' }, { $int32: 'AQAAAA==' }, { $class: 'PCA' }],
];
const SENTENCE = /^\S.* .*[.)]$/;

/** Every `[owner, key]` in a tree of JSON. */
const places_in = (owner) =>
  Object.entries(owner).flatMap(([key, value]) => [
    [owner, key],
    ...(typeof value === 'object' && value !== null ? places_in(value) : []),
  ]);

function damage_array(text, Type, pick) {
  const cells = [...new Type(new Uint8Array(Buffer.from(text, 'base64')).buffer)];
  const at = pick([0, ...cells.keys()]);
  pick([
    () => (cells[at] = pick(ODD_CELLS)),
    () => (cells[at] = pick([0, ...cells])),
    () => (cells[at] += pick([1, -1])),
    () => cells.splice(at, 1),
    () => cells.fill(pick(ODD_CELLS)),
  ])();
  return Buffer.from(Type.from(cells).buffer).toString('base64');
}

function damage(model, pick) {
  const places = places_in(model);
  const arrays = places.filter(([, key]) => key === '$int32' || key === '$float64');
  const [owner, key] = pick(pick([places, arrays.length > 0 ? arrays : places]));
  if (arrays.some((place) => place[0] === owner && place[1] === key)) {
    owner[key] = damage_array(owner[key], key === '$int32' ? Int32Array : Float64Array, pick);
    return;
  }
  const [donor, donated] = pick(places);
  owner[key] = structuredClone(pick([undefined, donor[donated], pick(ODD_VALUES), pick(NUMBERS)]));
}

/** The model, or undefined if it is refused as it should be. */
function open(text) {
  try {
    return ml.from_json(text);
  } catch (error) {
    assert.equal(error.code, 'invalid_model', `${error.stack}\n${text}`);
    assert.match(error.message, SENTENCE);
  }
}

for (const [seed, [name, fitted]] of Object.entries(EXAMPLES).entries()) {
  const random = seeded_random(seed + 1);
  const pick = (items) => items[Math.floor(random() * items.length)];

  test(`a stored ${name} with damaged text is refused, or else is the same model`, () => {
    const text = JSON.stringify(fitted());
    for (let round = 0; round < ROUNDS; round++) {
      const at = Math.floor(random() * text.length);
      const inserted = pick(['', pick([...text]), pick([...'019-e.,"{}[]'])]);
      const damaged = text.slice(0, at) + inserted + text.slice(at + pick([0, 1, 1, 4, 40, 1e6]));
      const model = open(damaged);
      if (model) assert.equal(JSON.stringify(model), text, damaged);
    }
  });

  test(`without its checksum, a damaged ${name} is refused, or else can be called`, () => {
    const original = fitted();
    const expected = answers_of(original);
    let refused = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const stored = { ...original.toJSON(), checksum: undefined };
      for (let times = pick([1, 1, 2, 3]); times > 0; times--) damage(stored.model, pick);
      const text = JSON.stringify(stored);
      const model = open(text);
      if (!model) refused++;
      for (const call of Object.values(
        model ? { ...calls_of(model), ...calls_of(model, true) } : {},
      )) {
        try {
          call();
        } catch (error) {
          const expected_codes = /^(invalid_data|invalid_parameter|too_large|not_fitted)$/;
          assert.match(String(error.code), expected_codes, `${error.stack}\n${text}`);
        }
      }
    }
    assert.ok(refused > 0 && refused < ROUNDS);
    assert.deepEqual(answers_of(fitted()), expected);
  });
}
