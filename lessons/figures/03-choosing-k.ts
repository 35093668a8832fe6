import type { Figure } from '../page/types.ts';

const CAREFUL = { 'n-init': 10, readonly: true } as const;

export const figures = {
  choose: {
    ...CAREFUL,
    data: 'blobs',
    'n-samples': 300,
    'data-centers': '0,0 4.5,0.5 1,4.5 6,5',
    'cluster-std': 0.7,
    k: 2,
    show: 'regions',
    panels: 'elbow silhouette',
    'panel-options': 'elbow.max-k=8 silhouette.max-k=8',
    controls: 'k',
    height: 660,
    'phone-height': 680,
  },
  shape: {
    ...CAREFUL,
    data: 'moons',
    'n-samples': 300,
    noise: 0.05,
    k: 2,
    show: 'regions',
    controls: 'k',
  },
  size: { ...CAREFUL, data: 'unequal', 'n-samples': 400, k: 3, show: 'regions', controls: 'k' },
  scale: {
    ...CAREFUL,
    data: 'wine',
    x: 'proline',
    y: 'flavanoids',
    view: 'columns',
    scale: 'none',
    k: 3,
    show: 'regions',
    controls: 'scale',
  },
} satisfies Record<string, Figure>;

const HIDDEN = 6;

export const challenge: Figure = {
  goal: `clusters=${HIDDEN}?`,
  ...CAREFUL,
  data: 'blobs',
  'n-samples': 300,
  'n-features': 8,
  'data-centers': HIDDEN,
  'cluster-std': 2.5,
  view: 'columns',
  k: 2,
  show: 'regions',
  panels: 'elbow',
  controls: 'k',
  height: 560,
  'phone-height': 830,
};
