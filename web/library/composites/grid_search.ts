import type { AsyncOptions } from '../background.ts';
import {
  type AnyEstimator,
  type Host,
  Wrapper,
  check_estimator,
  check_options,
  clone,
} from './composite.ts';
import { invoke, is_classifier, refuse, warnings_of } from './composite.ts';
import {
  type CrossValidationOptions,
  OPTIONS,
  cross_validate,
  score_of,
} from './cross_validation.ts';
import type { Fields } from '../native.ts';
import type { Plan } from './composite.ts';
import { fitting, follow, follow_for, take_turn } from './plans.ts';
import { RESTORE, SAVE, type Saved, expect, is_fields, is_list } from '../stored/stored_model.ts';
import { type Labels, type MatrixLike, from_native } from '../values.ts';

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

interface Summary {
  means: Float64Array;
  deviations: Float64Array;
  ranks: Int32Array;
  best: number;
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
export class GridSearchCV extends Wrapper {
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
    super(host, 'GridSearchCV', estimator);
    check_options(host, this.owner, options, [...OPTIONS, 'refit']);
  }

  fit(X: MatrixLike, y?: Labels): this {
    return follow(this.host, this.search(X, y));
  }
  /** Fits the candidates and folds in different workers. */
  fit_async(X: MatrixLike, y?: Labels | null, options?: AsyncOptions): Promise<this> {
    return follow_for(this.host, this.search.bind(this), [X, y, options], this.options.n_jobs);
  }
  /** @internal */
  plan(method: string, X: MatrixLike, y?: Labels): Plan<this> | undefined {
    return method === 'fit' ? this.search(X, y) : undefined;
  }

  private *search(X: MatrixLike, y?: Labels): Plan<this> {
    const counts = take_turn(this);
    const params = [this.param_grid].flat().flatMap((grid) => combinations(this.host, grid));
    if (params.length === 0) refuse(this.host, 'classify.error.grid', {});
    const candidates = params.map((parameters) => {
      const candidate = clone(this.estimator);
      candidate.set_params(parameters as never);
      return candidate;
    });
    const scores = yield* cross_validate(this.host, candidates, this.options, X, y);
    const summary = this.host.call('_summarise_folds', scores) as Summary;
    const refit = this.options.refit ?? true;
    if (refit) yield* fitting(candidates[summary.best], 'fit', X, y);
    if (!counts()) return this;
    if (refit) {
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
  [SAVE](): Saved {
    const { estimator, param_grid, options, best_estimator_, best_index_, cv_results_ } = this;
    const { best_params_, best_score_, n_splits_ } = this;
    const found = { best_index_, best_params_, best_score_, n_splits_, cv_results_ };
    const fitted = 'cv_results_' in (this as object) ? { best_estimator_, ...found } : null;
    return { $class: this.owner, estimator, param_grid, options, fitted };
  }
  /** @internal */
  static [RESTORE](host: Host, saved: Saved): GridSearchCV {
    const is_grid = (grid: unknown): grid is ParameterGrid => is_fields(grid) || is_list(grid);
    const is_number = (value: unknown) => typeof value === 'number';
    const search = new GridSearchCV(
      host,
      saved.estimator as AnyEstimator,
      expect(from_native(saved.param_grid), is_grid, 'param_grid'),
      expect(saved.options, is_fields, 'options'),
    );
    if (saved.fitted === null) return search;
    const fitted = expect(from_native(saved.fitted), is_fields, 'fitted');
    for (const name of ['best_index_', 'best_score_', 'n_splits_'] as const)
      search[name] = expect(fitted[name], is_number, name);
    search.best_params_ = expect(fitted.best_params_, is_fields, 'best_params_');
    search.cv_results_ = expect(fitted.cv_results_, is_fields, 'cv_results_') as never;
    if (fitted.best_estimator_ === undefined) return search;
    search.best_estimator_ = check_estimator(host, 'best_estimator_', fitted.best_estimator_);
    search.warnings_ = warnings_of([search.best_estimator_]);
    return search;
  }
  classifies(): boolean {
    return is_classifier(this.host, this.estimator);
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
