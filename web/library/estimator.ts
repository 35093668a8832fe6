// Makes a JavaScript class from an estimator's declaration.
import { name_arguments } from './arguments.ts';
import { take_async_options } from './background.ts';
import { Model, type Runtime } from './model.ts';
import { type EstimatorEntry, type Fields, unwrap } from './native.ts';
import type { Step } from './steps.ts';
import { RESTORE, SAVE, type Saved, type StoredModel, store } from './stored/stored_model.ts';
import { copy_of, fields_to_native, from_native } from './values.ts';

// Private fields cannot be read through a Proxy, such as Vue's `ref` makes, and a Proxy wraps the
// objects that it hands out. A function under a symbol gives the model itself.
const MODEL = Symbol('model');

export interface EstimatorClass {
  new (parameters?: Fields): object;
  /** @internal */
  [RESTORE](saved: Saved): object;
}

export function estimator_class(entry: EstimatorEntry, runtime: Runtime): EstimatorClass {
  const { library } = runtime;

  class Estimator {
    [member: string]: unknown;
    declare [MODEL]: () => Model;

    constructor(...args: unknown[]) {
      name_arguments(library, { name: entry.name, inputs: [] }, args);
      const model = new Model(entry, runtime);
      Object.defineProperty(this, MODEL, { value: () => model, configurable: true });
      for (const { name, initial } of entry.parameters) this[name] = from_native(copy_of(initial));
      this.set_params((args[0] ?? {}) as Fields);
    }

    get_params(): Fields {
      return Object.fromEntries(entry.parameters.map(({ name }) => [name, this[name]]));
    }

    set_params(parameters: Fields): this {
      unwrap(library.check(entry.name, fields_to_native(parameters)));
      for (const [name, value] of Object.entries(parameters))
        if (value !== undefined) this[name] = value;
      return this;
    }

    fit(...args: unknown[]): this {
      this[MODEL]().fit(this, name_arguments(library, entry.fit, args));
      return this;
    }

    steps(...args: unknown[]): Generator<Step, void> {
      return this[MODEL]().steps(this, name_arguments(library, entry.fit, args));
    }

    async fit_async(...args: unknown[]): Promise<this> {
      const given = name_arguments(library, entry.fit, args);
      await this[MODEL]().fit_async(this, given, take_async_options(given, args));
      return this;
    }

    toJSON(): StoredModel {
      return store(this, (key, values) => library.say(key, values));
    }

    [SAVE](): Saved {
      return { $class: entry.name, parameters: this.get_params(), fitted: this[MODEL]().saved() };
    }

    /** The estimator that gave `saved`. */
    static [RESTORE]({ parameters, fitted }: Saved): Estimator {
      const estimator = new this(from_native(parameters));
      if (fitted !== null) estimator[MODEL]().restore(estimator, fitted);
      return estimator;
    }

    static {
      const define = (name: string, value: (this: Estimator, ...args: unknown[]) => unknown) =>
        Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
      for (const method of entry.methods) {
        define(method.name, function (...args) {
          const given = name_arguments(library, method, args);
          if (!method.updates) return this[MODEL]().ask(this, method.name, given);
          this[MODEL]().update(this, method.name, given);
          return this;
        });
      }
      for (const [name, source] of Object.entries(entry.shortcuts)) {
        define(name, function (...args) {
          const member = this.fit(...args)[source];
          return typeof member === 'function' ? (member.call(this, args[0]) as unknown) : member;
        });
      }
    }
  }
  return Object.defineProperty(Estimator, 'name', { value: entry.name });
}
