import type { Figure } from '../page/types.ts';

const SEVEN = { points: '1,1 1.5,2 3,4 5,7 3.5,5 4.5,5 3.5,4.5', init: '1,1 5,7' };
const CROWD = {
  data: 'blobs',
  'n-samples': 150,
  'data-centers': '3,3 7,6 11,3',
  'cluster-std': 0.8,
};

export const figures = {
  groups: {
    ...CROWD,
    k: 3,
    'n-init': 1,
    'start-step': 0,
    show: 'trails',
    controls: 'steps',
    readonly: true,
  },
  hand: {
    ...SEVEN,
    'start-step': 1,
    panels: 'table',
    controls: 'steps',
    readonly: true,
    height: 520,
    'phone-height': 680,
  },
  em: {
    ...CROWD,
    init: '1.5,6 2.5,7 3,5.5',
    'start-step': 1,
    panels: 'em',
    controls: 'steps',
    readonly: true,
    'phone-height': 680,
  },
} satisfies Record<string, Figure>;

export const exercise: Figure = { algorithm: 'kmeans' };

export const challenge: Figure = {
  goal: 'together(A B C)=3; size(C)=3; edited(C D E F G)=0; points=7',
  ...SEVEN,
  controls: 'tools',
  show: 'regions',
  height: 620,
  'phone-height': 710,
};
