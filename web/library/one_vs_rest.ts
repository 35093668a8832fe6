import type { AnyEstimator, ClassLabels, Host } from './composite.ts';
import { Wrapper, clone, invoke, refuse, warnings_of } from './composite.ts';
import type { Labels, MatrixLike, Numbers, Tensor } from './values.ts';

/** These cannot be joined across the classes. */
const LACKING = ['transform', 'score_samples'];

/** Fits a copy of a classifier for each class, against all the others. Two classes need only one. */
export class OneVsRestClassifier extends Wrapper {
  declare estimators_: AnyEstimator[];
  declare classes_: ClassLabels;

  constructor(host: Host, estimator: AnyEstimator) {
    super(host, 'OneVsRestClassifier', estimator);
  }

  fit(X: MatrixLike, y?: Labels): this {
    const { classes, targets } = this.host.call('_class_targets', y) as {
      classes: ClassLabels;
      targets: Int32Array[];
    };
    this.estimators_ = targets.map((target) => {
      const copy = clone(this.estimator);
      invoke(this.host, copy, 'fit', X, target);
      return copy;
    });
    this.classes_ = classes;
    this.warnings_ = warnings_of(this.estimators_);
    return this;
  }

  clone(): OneVsRestClassifier {
    return new OneVsRestClassifier(this.host, clone(this.estimator));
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
    if (method === 'predict_proba') return this.#join(method, X, 'probabilities');
    if (method === 'decision_function') return this.#join(method, X, 'scores');
    const alone = this.#fitted(method).length === 1;
    const confidence = this.offers('decision_function') ? 'decision_function' : 'predict_proba';
    return this.#join(alone ? method : confidence, X, 'labels');
  }

  #fitted(method: string): AnyEstimator[] {
    return 'estimators_' in (this as object) ? this.estimators_ : this.not_fitted(method);
  }

  #join(method: string, X: MatrixLike, into: string): unknown {
    const answers = this.#fitted(method).map((copy) => invoke(this.host, copy, method, X));
    if (answers.length === 1 && into !== 'labels') return answers[0];
    const by_class = answers.map((answer) =>
      method === 'predict_proba'
        ? (answer as Tensor).data.filter((_, i) => i % 2 === 1)
        : (answer as Numbers),
    );
    return this.host.call('_join_classes', by_class, this.classes_, { into });
  }
}
