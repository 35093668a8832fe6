// What estimators that are made of other estimators need to know of their parts.
import { type EstimatorEntry, type Fields, error_from } from '../native.ts';
import { SAVE, type Saved, type StoredModel, store } from '../stored/stored_model.ts';
import type { Labels, MatrixLike, Tensor } from '../values.ts';

/** Any of the library's estimators, or an object of your own whose constructor takes `get_params()`. */
export interface AnyEstimator {
  fit(X: MatrixLike, ...more: never[]): unknown;
  get_params(): object;
  set_params(parameters: never): unknown;
}

export type ClassLabels = Int32Array | Float64Array | string[];

/** Accepted as in scikit-learn. Nothing is printed. */
export interface RunHints {
  /** The most cores that an asynchronous call uses. By default, all. */
  n_jobs?: number | null;
  verbose?: number | boolean;
}

export const RUN_HINTS = ['n_jobs', 'verbose'];

export interface Host {
  say: (key: string, values: Fields) => string;
  /** Calls a function of the catalogue. */
  call(name: string, ...args: unknown[]): unknown;
  /** The same in a worker, for one that is pausable. Its options may have `AsyncOptions`. */
  call_async(name: string, ...args: unknown[]): Promise<unknown>;
  cores: number;
  /** Undefined for an estimator that is not the catalogue's. */
  entry_of(estimator: object): EstimatorEntry | undefined;
}

export interface Fitting {
  estimator: AnyEstimator;
  /** `fit`, or a method that fits first, such as `fit_transform`. */
  method: string;
  X: MatrixLike;
  y?: Labels;
}

/** Plans that do not depend on each other, each made when its turn comes. */
export interface Independent {
  count: number;
  plan_of(index: number): Plan<unknown>;
}

/** A composite's fit, as the fits that it needs (plans.ts). */
export type Plan<Result> = Generator<Fitting | Independent, Result, unknown>;

export function refuse(host: Host, key: string, values: Fields, code = 'invalid_parameter'): never {
  throw error_from({ code, message: host.say(key, values) });
}

export function check_options(host: Host, owner: string, options: object, known: string[]): void {
  const name = Object.keys(options).find((key) => !known.includes(key));
  if (name !== undefined) refuse(host, 'error.unknown_option', { owner, name, known });
}

export function check_estimator(host: Host, name: string, estimator: unknown): AnyEstimator {
  if (!has_method(estimator, 'fit') || !has_method(estimator, 'get_params'))
    refuse(host, 'classify.error.estimator', { name });
  return estimator as AnyEstimator;
}

export function has_method(estimator: unknown, name: string): boolean {
  if (estimator instanceof Composite && !estimator.offers(name)) return false;
  return typeof (estimator as Fields | null | undefined)?.[name] === 'function';
}

/** Calls a method on X, and on y if the method takes one: a clusterer's `fit` does not. */
export function invoke(
  host: Host,
  estimator: AnyEstimator,
  method: string,
  X: MatrixLike,
  y?: Labels,
  ...options: object[]
): unknown {
  // A composite's own call finds the part that lacks the method, and names it.
  if (typeof (estimator as unknown as Fields)[method] !== 'function') {
    const owner = estimator instanceof Composite ? estimator.owner : estimator.constructor.name;
    refuse(host, 'classify.error.method', { owner, method });
  }
  const entry = host.entry_of(estimator);
  const call = entry?.methods.find(({ name }) => name === method) ?? entry?.fit;
  const takes_y = call?.inputs.some(({ name }) => name === 'y') ?? true;
  const members = estimator as unknown as Record<string, (...args: unknown[]) => unknown>;
  return takes_y ? members[method](X, y, ...options) : members[method](X, ...options);
}

/** The method of an estimator whose constructor needs the host. */
export const CLONE = Symbol('clone');

/** An unfitted estimator with the same parameters. */
export function clone<T extends AnyEstimator>(estimator: T): T {
  if (estimator instanceof Composite) return estimator.clone() as unknown as T;
  if (CLONE in estimator) return (estimator[CLONE] as () => T)();
  return new (estimator.constructor as new (parameters: object) => T)(estimator.get_params());
}

export function is_classifier(host: Host, estimator: AnyEstimator): boolean {
  if (estimator instanceof Composite) return estimator.classifies();
  const entry = host.entry_of(estimator);
  if (!entry) return has_method(estimator, 'predict_proba');
  return has_method(estimator, 'predict') && entry.outputs.some(({ name }) => name === 'classes_');
}

export const warnings_of = (parts: object[]): string[] => [
  ...new Set(parts.flatMap((part) => (part as { warnings_?: string[] }).warnings_ ?? [])),
];

// Composites have no `#private` members, which could not be read through a Proxy.
/** Reaches the parameters of its parts as `<part>__<parameter>`. */
export abstract class Composite implements AnyEstimator {
  /** What the parts had to say at the last fit. */
  warnings_: string[] = [];

  constructor(
    protected readonly host: Host,
    /** @internal The name of its class, which minifying leaves alone. */
    readonly owner: string,
  ) {}

  abstract fit(X: MatrixLike, y?: Labels): this;
  /** @internal How it does `fit`, or a method that fits first. Undefined if it has no such. */
  abstract plan(method: string, X: MatrixLike, y?: Labels): Plan<unknown> | undefined;
  /** @internal */
  abstract clone(): Composite;
  /** @internal */
  abstract [SAVE](): Saved;
  /** @internal */
  abstract classifies(): boolean;
  /** @internal Whether its parts can answer this method. */
  abstract offers(method: string): boolean;
  protected abstract parts(): [string, AnyEstimator][];
  protected abstract replace(name: string, part: AnyEstimator): void;
  /** Answers one of the methods that pass through to the parts. */
  protected abstract ask(method: string, X: MatrixLike, y?: Labels): unknown;

  get_params(): Fields {
    return Object.fromEntries(
      this.parts().flatMap(([name, part]): [string, unknown][] => [
        [name, part],
        ...Object.entries(part.get_params()).map(([key, value]): [string, unknown] => [
          `${name}__${key}`,
          value,
        ]),
      ]),
    );
  }

  set_params(parameters: Fields): this {
    // Whole parts come first, so that parameters go to the new ones.
    const depth = (key: string) => key.split('__').length;
    for (const key of Object.keys(parameters).sort((a, b) => depth(a) - depth(b))) {
      const [name, ...rest] = key.split('__');
      const parts = new Map(this.parts());
      check_options(this.host, this.owner, { [name]: true }, [...parts.keys()]);
      if (rest.length > 0)
        parts.get(name)?.set_params({ [rest.join('__')]: parameters[key] } as never);
      else this.replace(name, clone(check_estimator(this.host, name, parameters[key])));
    }
    return this;
  }

  toJSON(): StoredModel {
    return store(this, this.host.say);
  }

  // Each of these throws if the parts cannot answer it.
  predict(X: MatrixLike): ClassLabels {
    return this.ask('predict', X) as ClassLabels;
  }
  predict_proba(X: MatrixLike): Tensor {
    return this.ask('predict_proba', X) as Tensor;
  }
  decision_function(X: MatrixLike): Tensor | Float64Array {
    return this.ask('decision_function', X) as Tensor | Float64Array;
  }
  score_samples(X: MatrixLike): Float64Array {
    return this.ask('score_samples', X) as Float64Array;
  }
  transform(X: MatrixLike): Tensor {
    return this.ask('transform', X) as Tensor;
  }
  score(X: MatrixLike, y?: Labels): number {
    return this.ask('score', X, y) as number;
  }

  protected not_fitted(method: string): never {
    refuse(this.host, 'error.not_fitted', { owner: this.owner, method }, 'not_fitted');
  }
}

/** A composite of one estimator, of which it fits copies. */
export abstract class Wrapper extends Composite {
  estimator: AnyEstimator;

  constructor(host: Host, owner: string, estimator: AnyEstimator) {
    super(host, owner);
    this.estimator = check_estimator(host, 'estimator', estimator);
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
}
