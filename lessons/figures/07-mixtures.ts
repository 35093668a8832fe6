import type { Figure } from '../page/types.ts';

const STRIPES = { data: 'stretched', 'random-state': 2, readonly: true } as const;
const MIXTURE = { ...STRIPES, algorithm: 'gaussian-mixture', 'phone-height': 720 };

export const figures = {
  shapes: {
    ...STRIPES,
    k: 3,
    compare: 'kmeans; gaussian-mixture',
    controls: 'none',
    height: 420,
    'phone-height': 680,
  },
  em: { ...MIXTURE, k: 3, 'n-init': 1, speed: 2, panels: 'likelihood', controls: 'init-params' },
  bic: { ...MIXTURE, k: 2, panels: 'bic', 'panel-options': 'bic.max-k=8', controls: 'k' },
  bayes: {
    ...MIXTURE,
    algorithm: 'bayesian-gaussian-mixture',
    k: 8,
    speed: 4,
    panels: 'weights',
    controls: 'k',
  },
} satisfies Record<string, Figure>;

export const TARGET_BIC = 2600;

export const challenge: Figure = {
  goal: `bic<${TARGET_BIC}`,
  ...MIXTURE,
  k: 5,
  'covariance-type': 'spherical',
  panels: 'result',
  controls: 'k covariance-type',
  height: 600,
  'phone-height': 810,
};
