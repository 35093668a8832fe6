// The files that the playground's "Save pipeline" has written must always open.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { files_under } from '../../tools/shell.mjs';
import { close, ml, same } from '../support/library.mjs';
import { csv, seeded } from '../support/read_table.mjs';

const FIXTURES = files_under('tests/fixtures/pipeline-1', /\.json$/).map((file) =>
  JSON.parse(readFileSync(file, 'utf8')),
);
const fixture = (about) => FIXTURES.find((each) => each.about.startsWith(about));

for (const { about, stored, table, labels, cluster_names } of FIXTURES) {
  test(`version 1 opens, labels as the dialog did, and is stored again: ${about}`, async () => {
    for (const given of [stored, JSON.stringify(ml.from_json(stored))]) {
      const found = await ml.from_json(given).predict_table(table);
      same(found.labels, labels);
      assert.deepEqual(found.cluster_names, cluster_names);
    }
  });
}

test('it says what is missing or new, and fills gaps from the first table', async () => {
  const pipeline = ml.from_json(fixture('k-means').stored);
  assert.deepEqual(pipeline.columns, ['age', 'spend', 'joined', 'plan', 'town']);
  const file = csv(
    'town,Spend,joined,plan,remark',
    'Rome,100,2020-01-01,gold,a',
    'Bath,,2013-01-01,basic,b',
  );
  await assert.rejects(pipeline.predict_table(file), {
    code: 'invalid_data',
    message: /no column "age"/,
  });
  await assert.rejects(pipeline.predict_table('a,b\n1,2', { missing: 'fill' }), /matched by name/);
  const found = await pipeline.predict_table(file, { missing: 'fill' });
  assert.deepEqual(found.missing_columns, ['age']);
  assert.deepEqual(found.new_columns, ['remark']);
  assert.deepEqual(found.new_categories, [{ column: 'town', values: ['Rome'] }]);
  // The fixture's scaler is robust, so its centre holds the first table's medians.
  const [age, spend] = pipeline.pipeline.named_steps.scale.center_;
  const [rome, bath] = found.X.tolist();
  close([rome[0], rome[1], bath[0], bath[1]], [age, 2, age, spend], 1e-12);
  same(rome.slice(-3), [0, 0, 0]);
});

test('one row, with a date that could be read two ways, is read as the first table was', async () => {
  const pipeline = ml.from_json(fixture('DBSCAN').stored);
  const { X } = await pipeline.predict_table(
    'age;spend;joined;plan;town\n30;1.234;01/02/2020;gold;York',
  );
  close(X.tolist()[0].slice(1, 3), [Math.log10(1234), 2020 + 31 / 365], 1e-5);
});

test('dates may come as Excel’s serials, Unix times or years', async () => {
  const pipeline = ml.from_json(fixture('k-means').stored);
  for (const joined of ['2020-01-01', 43831, 1577836800, 2020]) {
    const file = csv('age,spend,joined,plan,town', `30,10,${joined},gold,York`);
    close((await pipeline.predict_table(file)).X.data[2], 2020, 1e-6);
  }
});

test('a damaged pipeline is refused, or else still answers', async () => {
  const { below, of } = seeded(5);
  const values = [
    null,
    -1,
    0,
    1e300,
    'x',
    'vector',
    'place',
    'category',
    'date',
    [],
    {},
    ['a'],
    true,
  ];
  const places = (node) =>
    Object.entries(node).flatMap(([key, value]) => [
      [node, key],
      ...(value && typeof value === 'object' && key !== 'pipeline' ? places(value) : []),
    ]);
  for (let round = 0; round < 300; round++) {
    const { stored, table } = structuredClone(of(FIXTURES));
    delete stored.checksum;
    const [node, key] = of(places(stored.model));
    if (below(4) === 0) delete node[key];
    else node[key] = of(values);
    try {
      const { labels, X } = await ml.from_json(JSON.stringify(stored)).predict_table(table);
      assert.equal(labels.length, X.shape[0]);
    } catch (error) {
      assert.match(String(error.code), /^invalid_(model|data)$/, `${key}: ${error.stack}`);
    }
  }
});
