import type { Figure } from '../page/types.ts';

const TREE = { algorithm: 'agglomerative', readonly: true } as const;
const WITH_DENDROGRAM = { ...TREE, panels: 'dendrogram', 'phone-height': 680 };

export const figures = {
  merges: {
    ...WITH_DENDROGRAM,
    points: '0,0 1,4 7,10 10,11 11,12',
    linkage: 'single',
    k: 2,
    'start-step': 1,
    controls: 'steps',
  },
  cut: {
    ...WITH_DENDROGRAM,
    data: 'blobs',
    'n-samples': 60,
    'data-centers': '0,0 1,3 9,0.5 10.5,3.5',
    'cluster-std': 0.45,
    linkage: 'average',
    'distance-threshold': 6,
    controls: 'distance-threshold',
  },
  moons: {
    ...TREE,
    data: 'moons',
    'n-samples': 200,
    noise: 0.05,
    linkage: 'single',
    k: 2,
    controls: 'linkage',
  },
  chain: {
    ...TREE,
    data: 'blobs',
    'n-samples': 200,
    'data-centers': '0,0 4.6,0',
    'cluster-std': 1,
    linkage: 'single',
    k: 2,
    controls: 'linkage',
  },
} satisfies Record<string, Figure>;

const FACE = { n_samples: 300, noise: 0.02, random_state: 0 };

export const exercise: Figure = { algorithm: 'agglomerative', linkage: 'single' };

export const challenge: Figure = {
  goal: 'ari=1',
  ...WITH_DENDROGRAM,
  data: 'smiley',
  ...FACE,
  linkage: 'ward',
  k: 2,
  controls: 'linkage k',
  height: 600,
  'phone-height': 830,
};
