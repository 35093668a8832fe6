// An estimator's fitted state. Users get copies of it, so nothing that they do can change it.
import type { AsyncOptions, Background } from './background.ts';
import type { Call, EstimatorEntry, Fields, Fitted, Given, NativeLibrary } from './native.ts';
import { type NativeFit, unwrap } from './native.ts';
import type { Step, Stories } from './steps.ts';
import { expect, is_fields, is_texts } from './stored/stored_model.ts';
import { copy_of, fields_to_native, from_native } from './values.ts';

export interface Runtime {
  library: NativeLibrary;
  /** Runs a fit to its end. The caller deletes it. */
  run_fit(call: Call, watched: boolean): { fit: NativeFit; fitted: Fitted };
  background: Background;
  stories: Stories;
}

/** The object that users hold, which shows the parameters and the attributes. */
interface Face extends Fields {
  get_params(): Fields;
}

interface State extends Fitted {
  /** Names the model in the engine's cache. */
  id: number;
  /** Those of the last call that changed the attributes. */
  parameters: Fields;
}

/** An attribute with more numbers than this is copied only when it is first read. */
const LARGE = 20_000;

let last_id = 0;

function show_attribute(face: Face, name: string, value: unknown): void {
  const settle = (shown: unknown) =>
    Reflect.defineProperty(face, name, { value: shown, writable: true });
  const numbers = (value as { data?: unknown } | null)?.data ?? value;
  if (!ArrayBuffer.isView(numbers) || (numbers as Float64Array).length <= LARGE) {
    face[name] = from_native(copy_of(value));
    return;
  }
  // A Proxy that watches the estimator hears of assignments, and not of definitions.
  face[name] = null;
  let copy: unknown;
  Object.defineProperty(face, name, {
    get: () => (copy ??= from_native(copy_of(value))),
    set: settle,
  });
}

export class Model {
  #state: State | undefined;
  /** Calls that change the model are numbered, and one that ends late gives way to a later one. */
  #last_started = 0;
  #last_adopted = 0;

  constructor(
    private readonly entry: EstimatorEntry,
    private readonly runtime: Runtime,
  ) {}

  fit(face: Face, given: Given): void {
    const call = this.#fit_call(face, given);
    const { fit, fitted } = this.runtime.run_fit(call, false);
    fit.delete();
    this.#adopt(face, call, fitted);
  }

  steps(face: Face, given: Given): Generator<Step, void> {
    const call = this.#fit_call(face, given);
    const { fitted, steps } = this.runtime.stories.tell(call);
    this.#adopt(face, call, fitted);
    return steps;
  }

  async fit_async(face: Face, given: Given, options: AsyncOptions): Promise<void> {
    const call = this.#fit_call(face, given);
    const turn = ++this.#last_started;
    const fitted = await this.runtime.background.fit(call, options);
    if (turn > this.#last_adopted) this.#adopt(face, call, fitted, { turn });
  }

  /** Calls a method that leaves the attributes alone. */
  ask(face: Face, method: string, given: Given): unknown {
    const state = this.#state;
    const call = state
      ? { name: this.entry.name, parameters: state.parameters, ...given }
      : this.#call(face, given);
    const { result, warnings } = unwrap(
      this.runtime.library.ask(call, method, state?.id ?? ++last_id, state?.attributes ?? {}),
    );
    if (warnings.length > 0)
      face.warnings_ = [...new Set([...(state?.warnings ?? []), ...warnings])];
    return from_native(result);
  }

  /** Calls a method that goes on fitting, with the parameters as they are now. */
  update(face: Face, method: string, given: Given): void {
    const { id, attributes } = this.#state ?? { id: ++last_id, attributes: {} };
    const call = this.#call(face, given);
    const fitted = unwrap(this.runtime.library.update(call, method, id, attributes));
    this.#adopt(face, call, fitted, { id });
  }

  saved(): Fields | null {
    if (!this.#state) return null;
    const { parameters, attributes, warnings } = this.#state;
    return { parameters, attributes, warnings };
  }

  /** Takes over what `saved` gave, once the engine has found it sound. */
  restore(face: Face, saved: unknown): void {
    const { parameters, attributes, warnings } = expect(saved, is_fields, 'fitted');
    const call = {
      name: this.entry.name,
      parameters: fields_to_native(expect(parameters, is_fields, 'parameters')),
      inputs: {},
      options: {},
    };
    const fitted = {
      attributes: expect(attributes, is_fields, 'attributes'),
      warnings: expect(warnings, is_texts, 'warnings'),
    };
    const id = ++last_id;
    unwrap(this.runtime.library.restore(call, id, fitted.attributes));
    this.#adopt(face, call, fitted, { id });
  }

  #call(face: Face, given: Given): Call {
    const parameters = copy_of(fields_to_native(face.get_params()));
    return { name: this.entry.name, parameters, ...given };
  }

  #fit_call(face: Face, given: Given): Call {
    const call = this.#call(face, given);
    if (call.parameters?.warm_start === true) call.previous = this.#state?.attributes;
    return call;
  }

  #adopt(
    face: Face,
    { parameters = {} }: Call,
    { attributes, warnings }: Fitted,
    { id = ++last_id, turn = ++this.#last_started } = {},
  ): void {
    this.#state = { id, parameters, attributes, warnings };
    this.#last_adopted = turn;
    for (const { name } of this.entry.outputs) {
      if (name in attributes) show_attribute(face, name, attributes[name]);
      else Reflect.deleteProperty(face, name);
    }
    face.warnings_ = [...warnings];
  }
}
