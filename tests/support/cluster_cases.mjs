// Seeded tables whose number of clusters is known, for `choose_k`.
import { seeded_random } from './random.mjs';

const range = (length, make) => Array.from({ length }, (_, index) => make(index));

function streams(seed) {
  const uniform = seeded_random(1 + ((seed * 2654435761) % 2147483646));
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

/** From 2 to 8 centres, in the smallest box that is found to keep them `apart`. */
function centres({ uniform, columns }, apart) {
  const clusters = 2 + Math.floor(7 * uniform());
  const distance = (a, b) => Math.hypot(...a.map((x, j) => x - b[j]));
  for (let side = apart; ; side *= 1.02) {
    const found = range(clusters, () => range(columns, () => side * uniform()));
    if (found.every((a, i) => found.slice(0, i).every((b) => distance(a, b) > apart))) return found;
  }
}

function equal_groups(draw, apart) {
  const found = centres(draw, apart);
  const row = (i) => found[i % found.length].map((x) => x + draw.normal());
  return { X: range(Math.max(draw.rows, 20 * found.length), row), clusters: found.length };
}

const one = (X) => ({ X, clusters: 1 });

const KINDS = {
  'a uniform box'({ rows, columns, uniform }) {
    const sides = range(columns, () => 10 ** (uniform() ** 2));
    return one(range(rows, () => sides.map((side) => side * uniform())));
  },
  'a round Gaussian': ({ rows, columns, normal }) => one(range(rows, () => range(columns, normal))),
  'a correlated Gaussian'({ rows, columns, normal }) {
    const mixing = range(columns, () => range(columns, normal));
    const mixed = (z) => mixing.map((weights) => weights.reduce((sum, w, j) => sum + w * z[j], 0));
    return one(range(rows, () => mixed(range(columns, normal))));
  },
  'a log-normal cloud'({ rows, columns, normal }) {
    const amounts = (size) => range(columns, () => Math.exp(0.7 * (size + normal())));
    return one(range(rows, () => amounts(normal())));
  },
  'equal groups, 6 deviations apart': (draw) => equal_groups(draw, 6),
  'unequal groups, 6 deviations apart'(draw) {
    const { uniform, normal } = draw;
    const found = centres(draw, 6);
    const X = found.flatMap((centre) => {
      const [width, size] = [0.4 + 0.6 * uniform(), 15 + Math.floor(150 * uniform() * uniform())];
      return range(size, () => centre.map((x) => x + width * normal()));
    });
    return { X, clusters: found.length };
  },
  'equal groups, 4.5 deviations apart': (draw) => equal_groups(draw, 4.5),
};

export const CASE_KINDS = Object.keys(KINDS);

/** The seeds go through 2 to 10 columns, and through the `sizes`. */
export function cluster_case(kind, seed, sizes = [60, 150, 300, 500]) {
  return KINDS[kind]({
    ...streams(seed + 1),
    columns: 2 + (seed % 9),
    rows: sizes[seed % sizes.length],
  });
}
