import assert from 'node:assert/strict';
import { distance } from '../support/lesson_facts.mjs';
import { ml } from '../support/library.mjs';

export async function facts({ fit }) {
  const groups = await fit('groups');
  const hand = await fit('hand');
  const [a, b, c, d] = hand.X;
  const steps = [...new ml.KMeans({ n_clusters: 2, init: [a, d] }).steps(hand.X)];
  const [assigned, moved] = [steps[1], steps[2].centers.tolist()];
  assert.deepEqual([...assigned.labels], [0, 0, 0, 1, 1, 1, 1]);
  assert.deepEqual(hand.labels_, [0, 0, 1, 1, 1, 1, 1]);
  assert.equal(distance(c, a), distance(c, d));
  return {
    crowd: groups.X.length,
    groups: groups.cluster_centers_.length,
    seven: hand.X.length,
    ...{ a, b, d, a_x: a[0], a_y: a[1], b_x: b[0], b_y: b[1] },
    b_first: distance(b, a),
    b_second: distance(b, d),
    c_tie: distance(c, a),
    first_moved: moved[0],
    second_moved: moved[1],
    c_first: distance(c, moved[0]),
    c_second: distance(c, moved[1]),
    first_end: hand.cluster_centers_[0],
    second_end: hand.cluster_centers_[1],
    inertia_start: hand.X.reduce(
      (sum, x, i) => sum + distance(x, [a, d][assigned.labels[i]]) ** 2,
      0,
    ),
    inertia_end: hand.inertia_,
    em_end: (await fit('em')).inertia_,
  };
}

export async function solve(figure) {
  await figure.click('tool.move');
  await figure.drag(await figure.place(1.5, 2), await figure.place(2.3, 3.4));
}
