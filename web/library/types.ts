// The hand-written part of the library's public types. tools/types.mjs adds the catalogue's.
export type { LoadOptions } from './assemble.ts';
export type { AsyncOptions } from './background.ts';
export type { AnyEstimator, ClassLabels } from './composite.ts';
export type { CrossValidationOptions } from './cross_validation.ts';
export type {
  GridSearchCV,
  GridSearchOptions,
  ParameterGrid,
  SearchResults,
} from './grid_search.ts';
export type { Composites } from './model_selection.ts';
export type { OneVsRestClassifier } from './one_vs_rest.ts';
export type { Pipeline, PipelineSteps } from './pipeline.ts';
export type { FileColumn, ReadTable, TableReading } from './read_table.ts';
export type { ColumnKind, ColumnRole, TableOptions } from '../tables/options.ts';
export type { LeftOutRows } from '../tables/reading.ts';
export type { Step } from './steps.ts';
export type { FlatArray, Labels, MatrixLike, Numbers, Tensor, TensorLike } from './values.ts';

export interface Estimator<Parameters> {
  get_params(): Required<Parameters>;
  /** They take effect at the next fit. */
  set_params(parameters: Parameters): this;
  /** What the last fit has to say, such as that it did not converge. */
  readonly warnings_: string[];
}
