// The hand-written part of the library's public types. tools/types.mjs adds the catalogue's.
import type { AnyEstimator } from './composites/composite.ts';
import type { StoredModel } from './stored/stored_model.ts';
import type { MatrixLike, Numbers } from './values.ts';

export type { LoadOptions } from './assemble.ts';
export type { AsyncOptions } from './background.ts';
export type { ChooseKOptions, Choosing, ChosenK, Stability, StabilityOptions } from './choose_k.ts';
export type { AnyEstimator, ClassLabels, RunHints } from './composites/composite.ts';
export type { CrossValidationOptions } from './composites/cross_validation.ts';
export type {
  GridSearchCV,
  GridSearchOptions,
  ParameterGrid,
  SearchResults,
} from './composites/grid_search.ts';
export type { Composites } from './composites/model_selection.ts';
export type { Category } from './table/category_column.ts';
export type { CategoryRows, OneHotEncoder, OneHotEncoderParameters } from './table/one_hot.ts';
export type { OneVsRestClassifier } from './composites/one_vs_rest.ts';
export type { Pipeline, PipelineSteps } from './composites/pipeline.ts';
export type { FileColumn, ReadTable, TableFile, TableReading } from './table/read_table.ts';
export type { LabelledTable, TablePipeline } from './table/table_pipeline.ts';
export type { ColumnKind, ColumnRole, TableOptions } from '../tables/options.ts';
export type { LeftOutRows } from '../tables/reading.ts';
export type { Step } from './steps.ts';
export type { StoredModel } from './stored/stored_model.ts';
export type { FlatArray, Labels, MatrixLike, Numbers, Tensor, TensorLike } from './values.ts';
export type { SparseLike, SparseMatrix } from './values.ts';

/** What some metrics need. */
export interface MetricParams {
  /** The order of `minkowski`. It takes the place of the parameter `p`. */
  p?: number;
  /** A weight for each column, for `minkowski`. */
  w?: Numbers;
  /** Each column's variance for `seuclidean`, or the covariance for `mahalanobis`. */
  V?: Numbers | MatrixLike;
  /** The inverse of the covariance, for `mahalanobis`. */
  VI?: MatrixLike;
}

export interface ModelReading {
  /** The estimator or pipeline that `JSON.stringify` wrote, from its text or the parsed object. */
  from_json<Model = AnyEstimator>(text: string | StoredModel): Model;
}

export interface Estimator<Parameters> {
  get_params(): Required<Parameters>;
  /** They take effect at the next fit. */
  set_params(parameters: Parameters): this;
  /** What `JSON.stringify` calls. `from_json` gives the estimator back. */
  toJSON(): StoredModel;
  /** What the last fit has to say, such as that it did not converge. */
  readonly warnings_: string[];
}
