// Made-up customers of three kinds, with numbers, skewed amounts, a date and categories.
import { seeded } from './read_table.mjs';

export const HEADER = ['name', 'age', 'spend', 'joined', 'plan', 'town'];

/** Their `joined` is ISO text. */
export function customers(length, seed = 1) {
  const { next, below, of } = seeded(seed);
  return Array.from({ length }, (_, i) => {
    const kind = i % 3;
    const joined = new Date(Date.UTC(2012 + 4 * kind, 0, 1 + below(900)));
    return [
      `Customer ${seed}-${i}`,
      Math.round(10 * (25 + 17 * kind + 14 * next())) / 10,
      Math.round(100 * 10 ** (1 + 0.8 * kind + 1.2 * next())) / 100,
      joined.toJSON().slice(0, 10),
      next() < 0.85 ? ['basic', 'None', 'gold'][kind] : 'trial',
      of(['Köln', 'Bath', 'York']),
    ];
  });
}

export const as_csv = (rows, separator = ',') =>
  `${rows.map((row) => row.join(separator)).join('\n')}\n`;

/** The attributes that make features of them all. */
export const MIXED = {
  'src-roles': 'joined: feature, plan: feature, town: feature',
  'src-log': 'spend',
  k: '3',
};

/** Returns a function that gives an element a file as its `src`, in place of the last one. */
export function file_shower(app) {
  let present = {};
  let files = 0;
  return async (name, body, attributes = {}) => {
    const src = `${++files}/${name}`;
    await app.page.route(`**/${encodeURI(src)}`, (route) => route.fulfill({ body }));
    const cleared = Object.keys(present).map((each) => [each, null]);
    present = attributes;
    await app.set({ ...Object.fromEntries(cleared), ...attributes, src });
  };
}
