// How often `choose_k` is right: node tests/bench/choose_k.mjs [cases of each kind]
import { CASE_KINDS, cluster_case } from '../support/cluster_cases.mjs';
import { ml } from '../support/library.mjs';

const cases = Number(process.argv[2] ?? 180);
for (const kind of CASE_KINDS) {
  let right = 0;
  for (let seed = 0; seed < cases; seed++) {
    const { X, clusters } = cluster_case(kind, seed);
    if (ml.choose_k(X, { random_state: seed, n_resamples: 1 }).n_clusters === clusters) right++;
  }
  console.log(`${kind}: ${right} of ${cases} (${((100 * right) / cases).toFixed(0)}%)`);
}
