// The composites as the library offers them.
import { ASYNC_OPTIONS, type AsyncOptions } from '../background.ts';
import { type AnyEstimator, type Host, check_estimator, check_options } from './composite.ts';
import { type RunHints, clone } from './composite.ts';
import { type CrossValidationOptions, OPTIONS, cross_validate } from './cross_validation.ts';
import { GridSearchCV, type GridSearchOptions, type ParameterGrid } from './grid_search.ts';
import { OneHotEncoder, type OneHotEncoderParameters } from '../table/one_hot.ts';
import { OneVsRestClassifier } from './one_vs_rest.ts';
import { Pipeline, type PipelineSteps } from './pipeline.ts';
import { follow, follow_for } from './plans.ts';
import { RESTORE, type Restorers } from '../stored/stored_model.ts';
import type { Labels, MatrixLike } from '../values.ts';

/** What the library has besides the catalogue's entries. */
export interface Composites {
  /** Passes the data through transformers, then to a last estimator. */
  Pipeline: new (steps: PipelineSteps, options?: Pick<RunHints, 'verbose'>) => Pipeline;
  /** Turns each column of categories into a column for each of its values. */
  OneHotEncoder: new (parameters?: OneHotEncoderParameters) => OneHotEncoder;
  /** Fits a copy of a classifier for each class, against all the others. */
  OneVsRestClassifier: new (estimator: AnyEstimator, options?: RunHints) => OneVsRestClassifier;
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
  /** The same, with the folds fitted in different workers. */
  cross_val_score_async(
    estimator: AnyEstimator,
    X: MatrixLike,
    y?: Labels | null,
    options?: CrossValidationOptions & AsyncOptions,
  ): Promise<Float64Array>;
}

export function composite_restorers(host: Host): Restorers {
  const restorers: Restorers = new Map();
  for (const [name, Class] of Object.entries({
    Pipeline,
    OneHotEncoder,
    OneVsRestClassifier,
    GridSearchCV,
  }))
    restorers.set(name, (saved) => Class[RESTORE](host, saved));
  return restorers;
}

export function composites(host: Host): Composites {
  return {
    Pipeline: Pipeline.bind(null, host),
    OneHotEncoder: OneHotEncoder.bind(null, host),
    OneVsRestClassifier: OneVsRestClassifier.bind(null, host),
    GridSearchCV: GridSearchCV.bind(null, host),
    cross_val_score(estimator, X, y, options = {}) {
      check_options(host, 'cross_val_score', options, OPTIONS);
      const candidates = [check_estimator(host, 'estimator', estimator)];
      const plan = cross_validate(host, candidates, options, X, y ?? undefined);
      return Float64Array.from(follow(host, plan)[0]);
    },
    async cross_val_score_async(estimator, X, y, options = {}) {
      check_options(host, 'cross_val_score_async', options, [...OPTIONS, ...ASYNC_OPTIONS]);
      const candidates = [clone(check_estimator(host, 'estimator', estimator))];
      const { signal, on_progress, n_jobs } = options;
      const plan_of = cross_validate.bind(null, host, candidates, options);
      const [scores] = await follow_for(host, plan_of, [X, y, { signal, on_progress }], n_jobs);
      return Float64Array.from(scores);
    },
  };
}
