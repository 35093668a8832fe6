// What engine.wasm exports to the library (src/bindings/library.cpp).

export type Fields = Record<string, unknown>;

export interface Failure {
  code: string;
  message: string;
}
export type Outcome<T> = { value: T } | { error: Failure };

export interface ParameterEntry {
  name: string;
  types: number;
  choices: string[];
  initial: unknown;
  /** Of a number, or of each entry of an array. In JSON an infinite end is null. */
  range: { low: number | null; high: number | null; open_low: boolean; open_high: boolean };
  required: boolean;
  offered: boolean;
}

export interface CallEntry {
  name: string;
  inputs: ParameterEntry[];
  options: ParameterEntry[];
  returns: string;
  updates: boolean;
}

export interface EstimatorEntry {
  name: string;
  id: string;
  kind: 'cluster' | 'detect' | 'scale' | 'reduce';
  code_lines: number;
  parameters: ParameterEntry[];
  fit: CallEntry;
  outputs: { name: string; type: string }[];
  methods: CallEntry[];
  /** Methods that fit and then read an attribute or call a method: the name of each, and of that. */
  shortcuts: Record<string, string>;
  /** The most rows of 2 and of 30 columns: with the defaults, then with each choice that matters. */
  row_limits: { given: Record<string, string>; narrow: number; wide: number }[];
}

export interface Catalogue {
  estimators: EstimatorEntry[];
  functions: (CallEntry & { id: string; pausable: boolean })[];
}

export interface Given {
  inputs: Fields;
  options: Fields;
}

export interface Call extends Given {
  /** Of the estimator or the function. */
  name: string;
  parameters?: Fields;
  /** The attributes that a warm start goes on from. */
  previous?: Fields;
}

export interface Fitted {
  attributes: Fields;
  warnings: string[];
}

export interface NativeLibrary {
  describe(): Outcome<Catalogue>;
  say(key: string, values: Fields): string;
  check(name: string, parameters: Fields): Outcome<null>;
  function(call: Call): Outcome<unknown>;
  /** `id` names the model in the engine's cache, which saves copying `attributes` again. */
  ask(
    call: Call,
    method: string,
    id: number,
    attributes: Fields,
  ): Outcome<{ result: unknown; warnings: string[] }>;
  update(call: Call, method: string, id: number, attributes: Fields): Outcome<Fitted>;
  /** Refuses attributes that no fit with the call's parameters could have given. */
  restore(call: Call, id: number, attributes: Fields): Outcome<null>;
  bytes_in_use(): number;
}

export interface NativeFit {
  start(call: Call, watched: boolean): Outcome<null>;
  /** Of a pausable function. In place of a model, `advance` then ends with `{ result }`. */
  start_function(call: Call): Outcome<null>;
  advance(milliseconds: number): Outcome<number | Fitted>;
  steps(): Outcome<number>;
  caption(step: number): Outcome<{ message: string; line: number; code: string }>;
  frame(step: number): Outcome<{ labels: Int32Array; centers: unknown }>;
  delete(): void;
}

export interface LibraryExports {
  Library: new (texts: string) => NativeLibrary;
  Fit: new (library: NativeLibrary) => NativeFit;
}

export function error_from({ code, message }: Failure): Error {
  return Object.assign(new Error(message), { code });
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('error' in outcome) throw error_from(outcome.error);
  return outcome.value;
}
