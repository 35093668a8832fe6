// Are there clusters, and do they hold? src/analysis/choosing/verdict works out both.
import { name_arguments } from './arguments.ts';
import type { AsyncOptions } from './background.ts';
import {
  type AnyEstimator,
  type Host,
  check_estimator,
  check_options,
  refuse,
} from './composites/composite.ts';
import type { Runtime } from './model.ts';
import { type Call, type CallEntry, type Catalogue, unwrap } from './native.ts';
import { type MatrixLike, fields_to_native, from_native } from './values.ts';

export interface StabilityOptions {
  /** How many bootstrap samples are clustered. 20 by default. */
  n_resamples?: number;
  random_state?: number | null;
}

export interface ChooseKOptions extends StabilityOptions {
  /**
   * The algorithm that makes the clusters; k-means by default. If it takes no number of clusters,
   * k-means does the counting, and `labels` and `stability` are the algorithm's, for all rows.
   */
  estimator?: AnyEstimator | null;
  /** The most clusters that are tried: 20 by default, and at most one for four rows. */
  max_k?: number;
  /** How many structureless tables the data is compared with. 10 by default. */
  n_references?: number;
  /** A longer table is sampled. 2,000 by default, or 500 if an `estimator` does the counting. */
  max_samples?: number | null;
}

export interface Stability {
  labels: Int32Array;
  /** For each label from 0, its mean Jaccard index over the resamples. From 0.75 it is stable. */
  stability: Float64Array;
}

export interface ChosenK extends Stability {
  /** 1 means no clusters. `stability` is then empty, unless the estimator takes no count. */
  n_clusters: number;
  /**
   * `clear`: a fit with `n_clusters` parts the groups. `rough`: they touch, or are not round.
   * `uneven`: one cloud with denser parts. `none`: no tighter than structureless data.
   */
  verdict: 'clear' | 'rough' | 'uneven' | 'none';
  /** The numbers of clusters that were tried, from 1. */
  k: Int32Array;
  /** For each `k`, the gap statistic. */
  gap: Float64Array;
  /** For each `k`, the gap's standard error. */
  gap_error: Float64Array;
  /** For each `k`, the groups that are left when clusters with no valley between them are joined. */
  groups: Int32Array;
  /** The `k` at which the gap levels off; 1 if it is never beyond chance. */
  gap_k: number;
  /** How many rows the count comes from. */
  n_samples: number;
  /** The row of `X` that each of `labels` belongs to. */
  sample_indices: Int32Array;
}

export interface Choosing {
  /** How many clusters there are, if any, with the evidence. */
  choose_k(X: MatrixLike, options?: ChooseKOptions): ChosenK;
  /** The same in a worker. */
  choose_k_async(X: MatrixLike, options?: ChooseKOptions & AsyncOptions): Promise<ChosenK>;
  /** Fits a copy of a clustering estimator, and says how well each cluster survives resampling. */
  cluster_stability(estimator: AnyEstimator, X: MatrixLike, options?: StabilityOptions): Stability;
  /** The same in a worker. */
  cluster_stability_async(
    estimator: AnyEstimator,
    X: MatrixLike,
    options?: StabilityOptions & AsyncOptions,
  ): Promise<Stability>;
}

export function choosing(host: Host, runtime: Runtime, catalogue: Catalogue): Choosing {
  const { library, background } = runtime;

  /** The call of the engine's function, which takes an estimator as its name and parameters. */
  function call_of(name: string, X: MatrixLike, options: ChooseKOptions): Call {
    const entry = catalogue.functions.find((each) => each.name === `_${name}`) as CallEntry;
    const known = entry.options.map((option) => option.name);
    const given = name_arguments(library, { ...entry, name }, [X, options]);
    check_options(host, name, given.options, known);
    const estimator = options.estimator;
    if (estimator) {
      const declared = host.entry_of(estimator) ?? refuse(host, 'library.error.clusterer', {});
      given.options.estimator = { [declared.name]: fields_to_native(estimator.get_params()) };
    }
    return { name: entry.name, ...given };
  }

  const now = <Result>(name: string, X: MatrixLike, options: ChooseKOptions) =>
    from_native(unwrap(library.function(call_of(name, X, options)))) as Result;

  async function later<Result>(
    name: string,
    X: MatrixLike,
    { signal, on_progress, ...options }: ChooseKOptions & AsyncOptions,
  ): Promise<Result> {
    const call = call_of(name, X, options);
    return from_native(await background.function(call, { signal, on_progress })) as Result;
  }

  const with_estimator = (estimator: AnyEstimator, options?: StabilityOptions) => ({
    ...options,
    estimator: check_estimator(host, 'estimator', estimator),
  });

  return {
    choose_k: (X, options = {}) => now('choose_k', X, options),
    choose_k_async: async (X, options = {}) => later('choose_k', X, options),
    cluster_stability: (estimator, X, options) =>
      now('cluster_stability', X, with_estimator(estimator, options)),
    cluster_stability_async: async (estimator, X, options) =>
      later('cluster_stability', X, with_estimator(estimator, options)),
  };
}
