// The engine makes the folds and does the arithmetic; this only passes data between estimators.
import { type AnyEstimator, type Host, clone, invoke, is_classifier, refuse } from './composite.ts';
import { RUN_HINTS, type RunHints } from './composite.ts';
import type { Plan } from './composite.ts';
import { fitting, independently } from './plans.ts';
import type { Labels, MatrixLike, Tensor } from '../values.ts';

export interface CrossValidationOptions extends RunHints {
  /** The number of folds, 5 by default. A classifier's are stratified. */
  cv?: number;
  /** Higher is better. By default, the estimator's `score`. */
  scoring?: 'accuracy' | ((estimator: never, X: Tensor, y: never) => number) | null;
}

interface Fold {
  X_train: Tensor;
  X_test: Tensor;
  y_train?: Labels;
  y_test?: Labels;
}

export const OPTIONS = ['cv', 'scoring', ...RUN_HINTS];

export function score_of(
  host: Host,
  { scoring }: CrossValidationOptions,
  model: AnyEstimator,
  X: MatrixLike,
  y?: Labels,
): number {
  if (typeof scoring === 'function') return scoring(model as never, X as Tensor, y as never);
  if (!scoring) return invoke(host, model, 'score', X, y) as number;
  if ((scoring as string) !== 'accuracy')
    refuse(host, 'classify.error.scoring', { value: scoring });
  return host.call('accuracy_score', y, invoke(host, model, 'predict', X)) as number;
}

/** For each candidate, its score on each fold. */
export function* cross_validate(
  host: Host,
  candidates: AnyEstimator[],
  options: CrossValidationOptions,
  X: MatrixLike,
  y?: Labels,
): Plan<number[][]> {
  const cv = options.cv ?? 5;
  const stratified = is_classifier(host, candidates[0]);
  const split = (fold: number) => ({
    fold,
    ...(host.call('_fold', X, y ?? null, { cv, fold, stratified }) as Fold),
  });
  // Making the first fold is what checks `cv`. The fits begin fold by fold, so only one is kept.
  let latest = split(0);
  const { length } = candidates;
  const scores = yield* independently(cv * length, function* (i) {
    const fold = Math.floor(i / length);
    const parts = (latest = latest.fold === fold ? latest : split(fold));
    const model = clone(candidates[i % length]);
    yield* fitting(model, 'fit', parts.X_train, parts.y_train);
    return score_of(host, options, model, parts.X_test, parts.y_test);
  });
  return candidates.map((_, candidate) =>
    Array.from({ length: cv }, (_, fold) => scores[fold * length + candidate]),
  );
}
