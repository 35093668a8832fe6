import type { AsyncOptions } from '../background.ts';
import type { AnyEstimator, ClassLabels, Host, RunHints } from './composite.ts';
import { Wrapper, check_estimator, clone, invoke, refuse, warnings_of } from './composite.ts';
import { RUN_HINTS, check_options } from './composite.ts';
import type { Plan } from './composite.ts';
import { fitting, follow, follow_for, independently, take_turn } from './plans.ts';
import {
  RESTORE,
  SAVE,
  type Saved,
  expect,
  is_fields,
  is_list,
  is_texts,
} from '../stored/stored_model.ts';
import { type Labels, type MatrixLike, type Numbers, type Tensor, copy_of } from '../values.ts';

/** These cannot be joined across the classes. */
const LACKING = ['transform', 'score_samples'];

const is_labels = (value: unknown): value is ClassLabels =>
  ArrayBuffer.isView(value) || is_texts(value);

/** Fits a copy of a classifier for each class, against all the others. Two classes need only one. */
export class OneVsRestClassifier extends Wrapper {
  declare estimators_: AnyEstimator[];
  declare classes_: ClassLabels;
  /** What the methods use, whatever is done to the attributes. */
  private fitted?: { estimators: AnyEstimator[]; classes: ClassLabels };
  private readonly n_jobs: RunHints['n_jobs'];

  constructor(host: Host, estimator: AnyEstimator, options: RunHints = {}) {
    super(host, 'OneVsRestClassifier', estimator);
    check_options(host, this.owner, options, RUN_HINTS);
    this.n_jobs = options.n_jobs;
  }

  fit(X: MatrixLike, y?: Labels): this {
    return follow(this.host, this.fit_copies(X, y));
  }
  /** Fits the copies in different workers. */
  fit_async(X: MatrixLike, y?: Labels | null, options?: AsyncOptions): Promise<this> {
    return follow_for(this.host, this.fit_copies.bind(this), [X, y, options], this.n_jobs);
  }
  /** @internal */
  plan(method: string, X: MatrixLike, y?: Labels): Plan<this> | undefined {
    return method === 'fit' ? this.fit_copies(X, y) : undefined;
  }

  private *fit_copies(X: MatrixLike, y?: Labels): Plan<this> {
    const counts = take_turn(this);
    const { classes, targets } = this.host.call('_class_targets', y) as {
      classes: ClassLabels;
      targets: Int32Array[];
    };
    const copies = targets.map(() => clone(this.estimator));
    yield* independently(copies.length, (i) => fitting(copies[i], 'fit', X, targets[i]));
    return counts() ? this.adopt(copies, classes) : this;
  }

  clone(): OneVsRestClassifier {
    return new OneVsRestClassifier(this.host, clone(this.estimator), { n_jobs: this.n_jobs });
  }
  [SAVE](): Saved {
    return { $class: this.owner, estimator: this.estimator, fitted: this.fitted ?? null };
  }
  /** @internal */
  static [RESTORE](host: Host, { estimator, fitted }: Saved): OneVsRestClassifier {
    const restored = new OneVsRestClassifier(host, estimator as AnyEstimator);
    if (fitted === null) return restored;
    const parts = expect(fitted, is_fields, 'fitted');
    const classes = expect(parts.classes, is_labels, 'classes');
    const needed = classes.length === 2 ? 1 : Math.max(classes.length, 3);
    const is_whole = (list: unknown): list is unknown[] => is_list(list) && list.length === needed;
    const estimators = expect(parts.estimators, is_whole, 'estimators');
    return restored.adopt(
      estimators.map((copy) => check_estimator(host, 'estimators', copy)),
      classes,
    );
  }
  classifies(): boolean {
    return true;
  }
  override offers(method: string): boolean {
    return !LACKING.includes(method) && super.offers(method);
  }

  protected ask(method: string, X: MatrixLike, y?: Labels): unknown {
    if (LACKING.includes(method))
      refuse(this.host, 'classify.error.method', { owner: this.owner, method });
    if (method === 'score') return this.host.call('accuracy_score', y, this.predict(X));
    if (method === 'predict_proba') return this.join(method, X, 'probabilities');
    if (method === 'decision_function') return this.join(method, X, 'scores');
    const alone = this.copies(method).length === 1;
    const confidence = this.offers('decision_function') ? 'decision_function' : 'predict_proba';
    return this.join(alone ? method : confidence, X, 'labels');
  }

  private adopt(estimators: AnyEstimator[], classes: ClassLabels): this {
    this.fitted = { estimators, classes };
    this.estimators_ = [...estimators];
    this.classes_ = copy_of(classes);
    this.warnings_ = warnings_of(estimators);
    return this;
  }

  private copies(method: string): AnyEstimator[] {
    return this.fitted?.estimators ?? this.not_fitted(method);
  }

  private join(method: string, X: MatrixLike, into: string): unknown {
    const answers = this.copies(method).map((copy) => invoke(this.host, copy, method, X));
    if (answers.length === 1 && into !== 'labels') return answers[0];
    const by_class = answers.map((answer) =>
      method === 'predict_proba'
        ? (answer as Tensor).data.filter((_, i) => i % 2 === 1)
        : (answer as Numbers),
    );
    return this.host.call('_join_classes', by_class, this.fitted?.classes, { into });
  }
}
