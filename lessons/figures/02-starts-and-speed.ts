import type { Figure } from '../page/types.ts';

const FIVE = {
  data: 'blobs',
  'n-samples': 300,
  'data-centers': '0,0 5,1 10,0 2,4.5 8,5',
  'cluster-std': 0.6,
  'data-random-state': 0,
  k: 5,
};

export const figures = {
  stuck: {
    ...FIVE,
    init: 'random',
    'n-init': 1,
    panels: 'starts',
    controls: 'n-init',
    readonly: true,
    'phone-height': 680,
  },
  seeding: {
    ...FIVE,
    'n-init': 1,
    'start-step': 2,
    panels: 'seeding',
    controls: 'steps',
    readonly: true,
    'phone-height': 680,
  },
  elkan: {
    ...FIVE,
    init: 'random',
    'n-init': 1,
    'random-state': 1,
    'kmeans-algorithm': 'elkan',
    'start-step': 10,
    controls: 'steps',
    readonly: true,
  },
  batches: {
    ...FIVE,
    'n-samples': 2000,
    algorithm: 'mini-batch-kmeans',
    'batch-size': 100,
    'start-step': 2,
    panels: 'mini-batch',
    controls: 'batch-size',
    readonly: true,
    'phone-height': 680,
  },
} satisfies Record<string, Figure>;

export const TRAPPED_ABOVE = 500;

export const challenge: Figure = {
  goal: `inertia>${TRAPPED_ABOVE}; clusters=${FIVE.k}; edited=0`,
  ...FIVE,
  init: '-1,2 5,-1.3 11.5,2 0,6 10,6.3',
  controls: 'tools',
  height: 620,
  'phone-height': 710,
};
