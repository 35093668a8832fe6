import type { AnyEstimator, ClassLabels, Host } from './composite.ts';
import { Wrapper, check_estimator, clone, invoke, refuse, warnings_of } from './composite.ts';
import { RUN_HINTS, check_options } from './composite.ts';
import { RESTORE, SAVE, type Saved, expect, is_fields, is_list, is_texts } from './stored_model.ts';
import { type Labels, type MatrixLike, type Numbers, type Tensor, copy_of } from './values.ts';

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

  constructor(host: Host, estimator: AnyEstimator, options: object = {}) {
    super(host, 'OneVsRestClassifier', estimator);
    check_options(host, this.owner, options, RUN_HINTS);
  }

  fit(X: MatrixLike, y?: Labels): this {
    const { classes, targets } = this.host.call('_class_targets', y) as {
      classes: ClassLabels;
      targets: Int32Array[];
    };
    const estimators = targets.map((target) => {
      const copy = clone(this.estimator);
      invoke(this.host, copy, 'fit', X, target);
      return copy;
    });
    return this.adopt(estimators, classes);
  }

  clone(): OneVsRestClassifier {
    return new OneVsRestClassifier(this.host, clone(this.estimator));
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
