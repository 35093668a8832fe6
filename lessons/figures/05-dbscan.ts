import type { Figure } from '../page/types.ts';

const SEVEN = {
  algorithm: 'dbscan',
  points: '0.8,2 2,2 3,2.6 3,1.4 4,2 5.2,2.5 6.5,0.8',
  eps: 1.5,
  'min-samples': 4,
  readonly: true,
} as const;
const UNEQUAL = {
  data: 'blobs',
  'n-samples': 300,
  'data-centers': '0,0.6 0,-0.6 5,0',
  'cluster-std': '[0.15, 0.15, 1.1]',
  readonly: true,
} as const;

export const figures = {
  roles: { ...SEVEN, selected: 'B', show: 'circles', controls: 'eps min-samples' },
  reach: {
    ...SEVEN,
    selected: 'A F',
    show: 'circles lines',
    panels: 'point',
    controls: 'none',
    'phone-height': 680,
  },
  unequal: {
    ...UNEQUAL,
    algorithm: 'dbscan',
    eps: 0.2,
    'min-samples': 5,
    show: 'circles',
    controls: 'eps',
  },
  hdbscan: {
    ...UNEQUAL,
    algorithm: 'hdbscan',
    'min-cluster-size': 15,
    show: 'circles',
    panels: 'condensed-tree',
    controls: 'min-cluster-size',
    'phone-height': 680,
  },
} satisfies Record<string, Figure>;

const MOONS = { n_samples: 1000, noise: 0.05, random_state: 42 };

export const exercise: Figure = { algorithm: 'dbscan' };

export const challenge: Figure = {
  goal: 'clusters=2; noise=0; ari=1',
  algorithm: 'dbscan',
  data: 'moons',
  ...MOONS,
  eps: 0.05,
  'min-samples': 5,
  show: 'circles',
  panels: 'k-distance',
  controls: 'eps',
  readonly: true,
  height: 560,
  'phone-height': 830,
};
