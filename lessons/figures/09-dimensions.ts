import type { Figure } from '../page/types.ts';

// One cluster, because these figures are about the reduction alone.
const REDUCED = {
  'colour-by': 'label',
  'steps-of': 'reduce',
  k: 1,
  readonly: true,
  height: 520,
  'phone-height': 760,
} as const;
const DIGITS = { ...REDUCED, data: 'digits' };

export const figures = {
  random: {
    ...DIGITS,
    reduce: 'gaussian-projection',
    'reduce-n-components': 5,
    panels: 'concentration distortion',
    controls: 'reduce-n-components',
    height: 560,
    'phone-height': 1000,
  },
  line: {
    ...REDUCED,
    data: 'iris',
    view: 'columns',
    x: 2,
    y: 3,
    reduce: 'pca',
    'start-step': 1,
    panels: 'line',
    controls: 'none',
    height: 440,
    'phone-height': 720,
  },
  roll: {
    ...REDUCED,
    data: 'swiss-roll',
    reduce: 'isomap',
    'reduce-n-neighbors': 10,
    'start-step': 2,
    controls: 'reduce-n-neighbors',
    'phone-height': 600,
  },
  groups: {
    ...REDUCED,
    data: 'blobs',
    'n-samples': 450,
    'data-centers': '[[0, 0], [9, 0], [36, 0]]',
    'data-cluster-std': '[0.3, 1, 3]',
    reduce: 'umap',
    'reduce-n-neighbors': 15,
    'start-step': 1,
    controls: 'reduce-n-neighbors',
    'phone-height': 600,
  },
} satisfies Record<string, Figure>;

export const TARGET_PERCENT = 90;
export const FEWEST_COMPONENTS = 21;

export const challenge: Figure = {
  goal: `kept>=${TARGET_PERCENT}; components<=${FEWEST_COMPONENTS}?`,
  ...DIGITS,
  reduce: 'pca',
  'reduce-n-components': 2,
  panels: 'rebuilt',
  controls: 'reduce-n-components',
  height: 600,
  'phone-height': 860,
};
