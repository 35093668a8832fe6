// Makes a JavaScript class from an estimator's declaration.
import { name_arguments } from './arguments.ts';
import type { AsyncOptions, Background } from './background.ts';
import {
  type Call,
  type CallEntry,
  type EstimatorEntry,
  type Fields,
  type Fitted,
} from './native.ts';
import { type NativeFit, type NativeLibrary, unwrap } from './native.ts';
import { type Step, steps_of } from './steps.ts';
import { fields_to_native, from_native } from './values.ts';

export interface Runtime {
  library: NativeLibrary;
  new_fit(): NativeFit;
  background: Background;
}

interface State {
  /** Names the model in the engine's cache. */
  id: number;
  parameters: Fields;
  attributes: Fields;
}

let last_id = 0;

export function estimator_class(
  entry: EstimatorEntry,
  runtime: Runtime,
): new (parameters?: Fields) => object {
  const { library } = runtime;
  const defaults = Object.fromEntries(
    entry.parameters.map(({ name, initial }) => [name, from_native(initial)]),
  );

  class Estimator {
    [member: string]: unknown;
    #state: State | undefined;

    constructor(...args: unknown[]) {
      name_arguments(library, { name: entry.name, inputs: [] }, args);
      Object.assign(this, defaults).set_params((args[0] ?? {}) as Fields);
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
      this.#fit(args, false).delete();
      return this;
    }

    steps(...args: unknown[]): Generator<Step, void> {
      return steps_of(this.#fit(args, true));
    }

    async fit_async(...args: unknown[]): Promise<this> {
      const call = this.#call(entry.fit, args);
      const { signal, on_progress } = (
        args.length > Object.keys(call.inputs).length ? (args.at(-1) ?? {}) : {}
      ) as AsyncOptions;
      delete call.options.signal;
      delete call.options.on_progress;
      this.#adopt(call, await runtime.background.fit(call, { signal, on_progress }), ++last_id);
      return this;
    }

    #call(
      method: CallEntry,
      args: unknown[],
      parameters = fields_to_native(this.get_params()),
    ): Call {
      return { name: entry.name, parameters, ...name_arguments(library, method, args) };
    }

    #fit(args: unknown[], watched: boolean): NativeFit {
      const call = this.#call(entry.fit, args);
      const fit = runtime.new_fit();
      try {
        unwrap(fit.start(call, watched));
        this.#adopt(call, unwrap(fit.advance(Infinity)) as Fitted, ++last_id);
        return fit;
      } catch (error) {
        fit.delete();
        throw error;
      }
    }

    #adopt({ parameters = {} }: Call, { attributes, warnings }: Fitted, id: number): void {
      this.#state = { id, parameters, attributes };
      for (const { name } of entry.outputs) {
        if (name in attributes) this[name] = from_native(attributes[name]);
        else Reflect.deleteProperty(this, name);
      }
      this.warnings_ = warnings;
    }

    #invoke(method: CallEntry, args: unknown[]): unknown {
      const { id, parameters, attributes } = this.#state ?? { id: ++last_id, attributes: {} };
      const call = this.#call(method, args, parameters);
      const result = unwrap(library.method(call, method.name, id, attributes, method.updates));
      if (!method.updates) return from_native(result);
      this.#adopt(call, result as Fitted, id);
      return this;
    }

    static {
      const define = (name: string, value: (this: Estimator, ...args: unknown[]) => unknown) =>
        Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
      for (const method of entry.methods) {
        define(method.name, function (...args) {
          return this.#invoke(method, args);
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
