// Every named choice of every parameter, on data that breaks careless code.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { catalogue } from '../support/catalogue.mjs';
import { flat, ml } from '../support/library.mjs';
import { X, attributes_of } from '../support/models.mjs';

const square = (size, cell) =>
  Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => cell(i, j)));

const TABLES = {
  'one point': [[0]],
  'two points': square(2, (i, j) => Math.abs(i - j)),
  zeros: square(12, () => 0),
  'equal distances': square(12, (i, j) => (i === j ? 0 : 1)),
  'two piles': square(14, (i, j) => (i % 2 === j % 2 ? 0 : 3)),
  'huge distances': square(12, (i, j) => 1e98 * Math.abs(i - j)),
  'opposite rows': X.slice(0, 7).flatMap((row) => [row, row.map((x) => -x)]),
};

/** What lets the choices of a class be reached, and keeps its fits short. */
const BESIDES = {
  AgglomerativeClustering: { linkage: 'average' },
  TSNE: { init: 'random', perplexity: 1, max_iter: 250 },
  SpectralClustering: { n_clusters: 2, n_neighbors: 2 },
  LocallyLinearEmbedding: { n_neighbors: 6 },
  KMedoids: { n_clusters: 2 },
  MDS: { metric_mds: false },
};

for (const { name, id, parameters, fit } of catalogue.estimators) {
  const choices = parameters.flatMap((each) => each.choices.map((choice) => [each.name, choice]));
  if (choices.length === 0) continue;
  test(`${name} fits with each choice, or refuses in a sentence`, () => {
    for (const [parameter, choice] of choices) {
      for (const [title, rows] of Object.entries(TABLES)) {
        const what = `${parameter}: '${choice}' on ${title}`;
        const model = new ml[name]({ ...BESIDES[name], [parameter]: choice });
        const inputs = fit.inputs[1]?.required ? [rows, rows.map((_, i) => i % 2)] : [rows];
        let steps = [];
        try {
          if (id) steps = [...model.steps(...inputs)];
          else model.fit(...inputs);
        } catch (error) {
          assert.match(String(error.code), /^invalid_(data|parameter)$/, `${what}: ${error}`);
          assert.match(error.message, /^[^{}]+ [^{}]+\.$/, what);
          continue;
        }
        for (const { message } of steps) assert.doesNotMatch(message, /NaN|[{}]/, what);
        const attributes = attributes_of(model);
        assert.ok(!Object.values(attributes).flatMap(flat).some(Number.isNaN), what);
        assert.deepEqual(attributes_of(ml.from_json(JSON.stringify(model))), attributes, what);
      }
    }
  });
}
