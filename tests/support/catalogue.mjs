import { read_catalogue } from '../../tools/catalogue.mjs';

export const catalogue = read_catalogue();

/** The estimators of the playground's algorithm menu. */
export const algorithms = catalogue.estimators.filter(
  ({ id, kind }) => id && ['cluster', 'detect'].includes(kind),
);
