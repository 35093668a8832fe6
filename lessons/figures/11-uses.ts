import type { Figure } from '../page/types.ts';

// The folds run their own k-means. A figure's `k` only makes its sentence agree with theirs.
const DIGITS = {
  data: 'digits',
  'random-state': 42,
  reduce: 'pca',
  'n-init': 1,
  controls: 'none',
  'phone-height': 760,
} as const;

export const figures = {
  photo: { mode: 'photo', 'photo-k': 4, readonly: true, 'phone-height': 700 },
  features: {
    ...DIGITS,
    'steps-of': 'reduce',
    readonly: true,
    'colour-by': 'label',
    panels: 'preprocessing',
    'panel-options': 'preprocessing.k=50',
    height: 440,
  },
  spread: {
    ...DIGITS,
    k: 50,
    readonly: true,
    panels: 'few-labels',
    'panel-options': 'few-labels.k=50 few-labels.reveal=true',
    height: 560,
  },
} satisfies Record<string, Figure>;

export const TARGET_PERCENT = 75;

export const challenge: Figure = {
  goal: `accuracy>=${TARGET_PERCENT}`,
  ...DIGITS,
  k: 10,
  panels: 'few-labels',
  'panel-options': 'few-labels.k=10',
  height: 680,
  'phone-height': 860,
};
