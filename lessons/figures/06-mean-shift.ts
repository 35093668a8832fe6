import type { Figure } from '../page/types.ts';

const BLOBS = { data: 'blobs', 'n-samples': 300, controls: 'bandwidth', readonly: true } as const;
const HILLS = { ...BLOBS, centers: '0,0 4,1 1.5,4', 'cluster-std': 0.8 };

export const figures = {
  kernels: {
    algorithm: 'kernel-density',
    points: '1 1.5 2 2.4 3 6 6.5 7.5',
    bandwidth: 0.6,
    panels: 'density',
    'panel-options': 'density.from=0 density.to=4',
    controls: 'bandwidth',
    readonly: true,
    height: 420,
    'phone-height': 760,
  },
  hills: {
    ...HILLS,
    algorithm: 'kernel-density',
    bandwidth: 0.6,
    panels: 'contours',
    'phone-height': 680,
  },
  climb: { ...HILLS, algorithm: 'mean-shift', bandwidth: 1.5, 'start-step': 2 },
} satisfies Record<string, Figure>;

export const exercise: Figure = { algorithm: 'mean-shift' };

export const challenge: Figure = {
  goal: 'clusters=5',
  ...BLOBS,
  centers: '0,0 2.4,0 6,3.5 1,5.5 8,-0.5',
  'cluster-std': 0.55,
  algorithm: 'mean-shift',
  bandwidth: 3.69,
  height: 560,
  'phone-height': 630,
};
