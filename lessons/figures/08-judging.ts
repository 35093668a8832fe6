import type { Figure } from '../page/types.ts';

const SCORED = { panels: 'scores', readonly: true, height: 560, 'phone-height': 760 } as const;

export const figures = {
  nothing: {
    data: 'uniform',
    k: 4,
    show: 'none',
    panels: 'silhouette-diagram',
    controls: 'k',
    readonly: true,
    'phone-height': 720,
  },
  pairs: {
    ...SCORED,
    points: '0,0 1,1.5 2,0 5,1.5 6,0 7,1.5',
    labels: '0 0 0 0 1 1',
    algorithm: 'agglomerative',
    k: 2,
    'colour-by': 'label',
    controls: 'k',
  },
  moons: {
    data: 'moons',
    k: 2,
    compare: 'kmeans; dbscan eps=0.2',
    show: 'none',
    controls: 'none',
    readonly: true,
    height: 380,
    'phone-height': 600,
  },
} satisfies Record<string, Figure>;

export const TARGET_ARI = 0.85;

export const exercise: Figure = { algorithm: 'kmeans', task: 'silhouette' };

export const challenge: Figure = {
  goal: `ari>${TARGET_ARI}`,
  ...SCORED,
  data: 'iris',
  x: 2,
  y: 3,
  k: 3,
  show: 'circles',
  controls: 'algorithm k',
  height: 640,
  'phone-height': 860,
};
