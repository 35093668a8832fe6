import type { Figure } from '../page/types.ts';

const STRIPES = {
  data: 'stretched',
  'random-state': 2,
  algorithm: 'mixture-density',
  k: 3,
  contamination: 0.04,
};
// A tight group, a loose one, a stray beside the first and a stray far from both.
const STRAYS = {
  data: 'blobs',
  'n-samples': '100 100 1 1',
  centers: '0,0 7,0 1.5,0 11,4',
  'cluster-std': '0.25 1.3 0 0',
  contamination: 0.01,
  readonly: true,
} as const;

export const figures = {
  density: {
    ...STRIPES,
    panels: 'anomaly-scores',
    controls: 'contamination',
    readonly: true,
    'phone-height': 740,
  },
  forest: {
    ...STRAYS,
    algorithm: 'isolation-forest',
    'start-step': 1,
    controls: 'steps',
    'phone-height': 440,
  },
  local: {
    ...STRAYS,
    compare: 'isolation-forest; local-outlier-factor',
    controls: 'none',
    height: 400,
    'phone-height': 660,
  },
  novelty: { ...STRIPES, novelty: true, controls: 'tools' },
} satisfies Record<string, Figure>;

export const challenge: Figure = {
  goal: 'flagged(1)=8',
  data: 'blobs',
  'n-samples': '150 8',
  centers: '0,0 6,0',
  'cluster-std': '1 0.15',
  algorithm: 'local-outlier-factor',
  'n-neighbors': 3,
  contamination: 0.05,
  controls: 'n-neighbors',
  readonly: true,
  height: 560,
  'phone-height': 610,
};
