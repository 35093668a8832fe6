import { type AnyEstimator, type Host, Composite, check_estimator, clone } from './composite.ts';
import {
  check_options,
  has_method,
  invoke,
  is_classifier,
  refuse,
  warnings_of,
} from './composite.ts';
import type { Plan } from './composite.ts';
import { fitting, follow } from './plans.ts';
import { RESTORE, SAVE, type Saved, expect, is_texts } from '../stored/stored_model.ts';
import { type Labels, type MatrixLike, SparseMatrix, type Tensor } from '../values.ts';

export type PipelineSteps = readonly (readonly [string, AnyEstimator])[];

/** `OneHotEncoder` gives a sparse matrix, which no estimator here takes. */
const dense = (data: unknown) =>
  data instanceof SparseMatrix ? data.toarray() : (data as MatrixLike);

/** Passes the data through transformers, then to a last estimator. It fits its steps in place. */
export class Pipeline extends Composite {
  readonly steps: [string, AnyEstimator][];

  constructor(host: Host, steps: PipelineSteps, options: object = {}) {
    super(host, 'Pipeline');
    check_options(host, this.owner, options, ['verbose']);
    const is_step = (step: unknown) =>
      Array.isArray(step) && typeof step[0] === 'string' && !step[0].includes('__');
    const given: unknown = steps;
    const listed = Array.isArray(given) && given.length > 0 && given.every(is_step);
    if (!listed || new Set(steps.map(([name]) => name)).size < steps.length)
      refuse(host, 'classify.error.steps', {});
    this.steps = steps.map(([name, step]) => [name, check_estimator(host, name, step)]);
  }

  get named_steps(): Record<string, AnyEstimator> {
    return Object.fromEntries(this.steps);
  }

  fit(X: MatrixLike, y?: Labels): this {
    follow(this.host, this.plan('fit', X, y));
    return this;
  }
  fit_predict(X: MatrixLike, y?: Labels): Int32Array {
    return follow(this.host, this.plan('fit_predict', X, y)) as Int32Array;
  }
  fit_transform(X: MatrixLike, y?: Labels): Tensor {
    return follow(this.host, this.plan('fit_transform', X, y)) as Tensor;
  }

  /** @internal */
  *plan(method: string, X: MatrixLike, y?: Labels): Plan<unknown> {
    let data = X;
    for (const [, step] of this.steps.slice(0, -1))
      data = dense(yield* fitting(step, 'fit_transform', data, y));
    const result = yield* fitting(this.last, method, data, y);
    this.warnings_ = warnings_of(this.steps.map(([, step]) => step));
    return result;
  }

  clone(): Pipeline {
    return new Pipeline(
      this.host,
      this.steps.map(([name, step]) => [name, clone(step)]),
    );
  }
  [SAVE](): Saved {
    return { $class: this.owner, steps: this.steps, warnings: this.warnings_ };
  }
  /** @internal */
  static [RESTORE](host: Host, { steps, warnings }: Saved): Pipeline {
    const pipeline = new Pipeline(host, steps as PipelineSteps);
    pipeline.warnings_ = expect(warnings, is_texts, 'warnings');
    return pipeline;
  }
  classifies(): boolean {
    return is_classifier(this.host, this.last);
  }
  offers(method: string): boolean {
    return has_method(this.last, method);
  }

  protected parts(): [string, AnyEstimator][] {
    return this.steps;
  }
  protected replace(name: string, part: AnyEstimator): void {
    this.steps[this.steps.findIndex((step) => step[0] === name)] = [name, part];
  }
  protected ask(method: string, X: MatrixLike, y?: Labels): unknown {
    return invoke(this.host, this.last, method, this.prepare(X), y);
  }

  private get last(): AnyEstimator {
    return this.steps[this.steps.length - 1][1];
  }

  private prepare(X: MatrixLike): MatrixLike {
    return this.steps
      .slice(0, -1)
      .reduce((data, [, step]) => dense(invoke(this.host, step, 'transform', data)), X);
  }
}
