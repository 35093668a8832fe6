import type { AnyEstimator, ClassLabels, Host, Predictor } from './composite.ts';
import { Composite, check_estimator, clone, has_method, invoke, warnings_of } from './composite.ts';
import type { Labels, MatrixLike, Numbers, Tensor } from './values.ts';

/** Fits a copy of a classifier for each class, against all the others. Two classes need only one. */
export class OneVsRestClassifier extends Composite implements Predictor {
  estimator: AnyEstimator;
  declare estimators_: AnyEstimator[];
  declare classes_: ClassLabels;

  constructor(host: Host, estimator: AnyEstimator) {
    super(host, 'OneVsRestClassifier');
    this.estimator = check_estimator(host, 'estimator', estimator);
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

  predict(X: MatrixLike): ClassLabels {
    const alone = this.#fitted('predict').length === 1;
    const confidence = this.offers('decision_function') ? 'decision_function' : 'predict_proba';
    return this.#join(alone ? 'predict' : confidence, X, 'labels') as ClassLabels;
  }
  predict_proba(X: MatrixLike): Tensor {
    return this.#join('predict_proba', X, 'probabilities') as Tensor;
  }
  decision_function(X: MatrixLike): Tensor | Float64Array {
    return this.#join('decision_function', X, 'scores') as Tensor | Float64Array;
  }
  score(X: MatrixLike, y?: Labels): number {
    return this.host.call('accuracy_score', y, this.predict(X)) as number;
  }

  clone(): OneVsRestClassifier {
    return new OneVsRestClassifier(this.host, clone(this.estimator));
  }
  classifies(): boolean {
    return true;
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
