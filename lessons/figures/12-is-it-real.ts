import type { Figure } from '../page/types.ts';

const JUDGED = {
  'n-init': 10,
  readonly: true,
  panels: 'verdict',
  controls: 'k no-playback',
  height: 700,
  'phone-height': 820,
} as const;

const PENGUINS = { ...JUDGED, data: 'penguins', scale: 'standard', reduce: 'pca' } as const;

export const figures = {
  noise: { ...JUDGED, data: 'uniform', 'n-samples': 300, k: 4 },
  penguins: { ...PENGUINS, k: 2 },
  cards: { ...PENGUINS, k: 3, panels: 'profile', height: 740 },
} satisfies Record<string, Figure>;

const LAST_STABLE = 6;

export const challenge: Figure = {
  goal: `clusters=${LAST_STABLE}?`,
  ...PENGUINS,
  k: 3,
  height: 720,
  'phone-height': 900,
};
