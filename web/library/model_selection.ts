// Cross-validation, and the composites as the library offers them. The engine makes the folds and
// does the arithmetic; this only passes data between estimators.
import { type AnyEstimator, type Host, Delegate, check_estimator, clone } from './composite.ts';
import { check_options, has_method, invoke, is_classifier, refuse } from './composite.ts';
import { warnings_of } from './composite.ts';
import type { Fields } from './native.ts';
import { OneVsRestClassifier } from './one_vs_rest.ts';
import { Pipeline, type PipelineSteps } from './pipeline.ts';
import type { Labels, MatrixLike, Tensor } from './values.ts';

export interface CrossValidationOptions {
  /** The number of folds, 5 by default. A classifier's are stratified. */
  cv?: number;
  /** Higher is better. By default, the estimator's `score`. */
  scoring?: 'accuracy' | ((estimator: never, X: Tensor, y: never) => number) | null;
  /** Changes no result, so any value is honoured. */
  n_jobs?: number | null;
}

export interface GridSearchOptions extends CrossValidationOptions {
  /** Whether to fit the best candidate to all the data. True by default. */
  refit?: boolean;
}

/** The values to try for each parameter. */
export type ParameterGrid = Record<string, ArrayLike<unknown>>;

/** Each array has an entry for each candidate. */
export interface SearchResults {
  params: Fields[];
  mean_test_score: Float64Array;
  std_test_score: Float64Array;
  rank_test_score: Int32Array;
  [split: `split${number}_test_score`]: Float64Array;
  [parameter: `param_${string}`]: unknown[];
}

interface Fold {
  X_train: Tensor;
  X_test: Tensor;
  y_train?: Labels;
  y_test?: Labels;
}

interface Summary {
  means: Float64Array;
  deviations: Float64Array;
  ranks: Int32Array;
  best: number;
}

const OPTIONS = ['cv', 'scoring', 'n_jobs'];

function score_of(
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
function cross_validate(
  host: Host,
  candidates: AnyEstimator[],
  options: CrossValidationOptions,
  X: MatrixLike,
  y?: Labels,
): number[][] {
  const cv = options.cv ?? 5;
  const stratified = is_classifier(host, candidates[0]);
  const scores = candidates.map((): number[] => []);
  // The first fold is always asked for, because that is what checks `cv`.
  for (let fold = 0; fold === 0 || fold < cv; fold++) {
    const parts = host.call('_fold', X, y ?? null, { cv, fold, stratified }) as Fold;
    candidates.forEach((candidate, i) => {
      const model = clone(candidate);
      invoke(host, model, 'fit', parts.X_train, parts.y_train);
      scores[i].push(score_of(host, options, model, parts.X_test, parts.y_test));
    });
  }
  return scores;
}

/** Every combination, with the names in alphabetical order and the last changing fastest. */
function combinations(host: Host, grid: unknown): Fields[] {
  if (typeof grid !== 'object' || grid === null) refuse(host, 'classify.error.grid', {});
  let found: Fields[] = [{}];
  for (const name of Object.keys(grid).sort()) {
    const given = (grid as Fields)[name];
    const values = typeof given === 'object' && given ? Array.from(given as unknown[]) : [];
    if (values.length === 0) refuse(host, 'classify.error.grid', {});
    found = found.flatMap((chosen) => values.map((value) => ({ ...chosen, [name]: value })));
  }
  return found;
}

/** Cross-validates every combination of some parameters. Of equal scores, the first wins. */
export class GridSearchCV extends Delegate {
  estimator: AnyEstimator;
  declare best_params_: Fields;
  declare best_score_: number;
  declare best_index_: number;
  /** Absent with `refit: false`. */
  declare best_estimator_?: AnyEstimator;
  declare cv_results_: SearchResults;
  declare n_splits_: number;

  constructor(
    host: Host,
    estimator: AnyEstimator,
    readonly param_grid: ParameterGrid | ParameterGrid[],
    private readonly options: GridSearchOptions = {},
  ) {
    super(host, 'GridSearchCV');
    check_options(host, this.owner, options, [...OPTIONS, 'refit']);
    this.estimator = check_estimator(host, 'estimator', estimator);
  }

  fit(X: MatrixLike, y?: Labels): this {
    const params = [this.param_grid].flat().flatMap((grid) => combinations(this.host, grid));
    if (params.length === 0) refuse(this.host, 'classify.error.grid', {});
    const candidates = params.map((parameters) => {
      const candidate = clone(this.estimator);
      candidate.set_params(parameters as never);
      return candidate;
    });
    const scores = cross_validate(this.host, candidates, this.options, X, y);
    const summary = this.host.call('_summarise_folds', scores) as Summary;
    if (this.options.refit ?? true) {
      invoke(this.host, candidates[summary.best], 'fit', X, y);
      this.best_estimator_ = candidates[summary.best];
      this.warnings_ = warnings_of([this.best_estimator_]);
    }
    this.best_index_ = summary.best;
    this.best_params_ = params[summary.best];
    this.best_score_ = summary.means[summary.best];
    this.n_splits_ = scores[0].length;
    this.cv_results_ = results_table(params, scores, summary);
    return this;
  }

  clone(): GridSearchCV {
    return new GridSearchCV(this.host, clone(this.estimator), this.param_grid, this.options);
  }
  classifies(): boolean {
    return is_classifier(this.host, this.estimator);
  }
  offers(method: string): boolean {
    return method === 'score' || has_method(this.estimator, method);
  }

  protected parts(): [string, AnyEstimator][] {
    return [['estimator', this.estimator]];
  }
  protected replace(_name: string, part: AnyEstimator): void {
    this.estimator = part;
  }
  protected ask(method: string, X: MatrixLike, y?: Labels): unknown {
    const best = this.best_estimator_ ?? this.not_fitted(method);
    if (method === 'score') return score_of(this.host, this.options, best, X, y);
    return invoke(this.host, best, method, X);
  }
}

function results_table(params: Fields[], scores: number[][], summary: Summary): SearchResults {
  const table: Fields = {
    params,
    mean_test_score: summary.means,
    std_test_score: summary.deviations,
    rank_test_score: summary.ranks,
  };
  for (const name of new Set(params.flatMap(Object.keys)))
    table[`param_${name}`] = params.map((parameters) => parameters[name]);
  for (const fold of scores[0].keys())
    table[`split${String(fold)}_test_score`] = Float64Array.from(scores, (row) => row[fold]);
  return table as unknown as SearchResults;
}

/** What the library has besides the catalogue's entries. */
export interface Composites {
  /** Passes the data through transformers, then to a last estimator. */
  Pipeline: new (steps: PipelineSteps) => Pipeline;
  /** Fits a copy of a classifier for each class, against all the others. */
  OneVsRestClassifier: new (estimator: AnyEstimator) => OneVsRestClassifier;
  /** Cross-validates every combination of some parameters, and keeps the best. */
  GridSearchCV: new (
    estimator: AnyEstimator,
    param_grid: ParameterGrid | ParameterGrid[],
    options?: GridSearchOptions,
  ) => GridSearchCV;
  /** The score on each fold of a copy of the estimator that was fitted to the other folds. */
  cross_val_score(
    estimator: AnyEstimator,
    X: MatrixLike,
    y?: Labels | null,
    options?: CrossValidationOptions,
  ): Float64Array;
}

export function composites(host: Host): Composites {
  return {
    Pipeline: Pipeline.bind(null, host),
    OneVsRestClassifier: OneVsRestClassifier.bind(null, host),
    GridSearchCV: GridSearchCV.bind(null, host),
    cross_val_score(estimator, X, y, options = {}) {
      check_options(host, 'cross_val_score', options, OPTIONS);
      const candidates = [check_estimator(host, 'estimator', estimator)];
      return Float64Array.from(cross_validate(host, candidates, options, X, y ?? undefined)[0]);
    },
  };
}
