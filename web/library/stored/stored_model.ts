// The stored form of an estimator (docs/library.md). Every version of it must open for ever: the
// files in tests/fixtures/model-1 say what that means for the first.
import { type Fields, error_from } from '../native.ts';
import { Damage, checksum, map_fields, pack, unpack } from './stored_values.ts';
import { is_sparse, to_native } from '../values.ts';

const FORMAT = 'cluster-playground-model';
const VERSION = 1;
/** In base64 these make nearly the longest string that V8 can hold. */
const MOST_MEGABYTES = 400;

/** What `JSON.stringify` writes for an estimator, and `from_json` reads. */
export interface StoredModel {
  format: string;
  version: number;
  /** Without it, the model's structure is checked but not its numbers. */
  checksum?: string;
  model: unknown;
}

/** An estimator as data. Its parts are estimators. */
export interface Saved extends Fields {
  $class: string;
}

/** The method that gives an estimator's `Saved`, and the static one that takes it back. */
export const SAVE = Symbol('save');
export const RESTORE = Symbol('restore');

type Say = (key: string, values: Fields) => string;
export type Restorers = Map<unknown, (saved: Saved) => object>;

export const is_fields = (value: unknown): value is Fields =>
  Object.prototype.toString.call(value) === '[object Object]';
export const is_list = (value: unknown): value is unknown[] => Array.isArray(value);
export const is_texts = (value: unknown): value is string[] =>
  is_list(value) && value.every((item) => typeof item === 'string');

/** For reading a `Saved`: the value if it passes the test. */
export function expect<T>(value: unknown, test: (value: unknown) => value is T, name: string): T {
  if (test(value)) return value;
  throw new Damage(name);
}

/** With each estimator as its `Saved`, and arrays of numbers in the two types that are stored. */
function as_data(value: unknown, say: Say): unknown {
  if (typeof value === 'function') return 'function';
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Int32Array || value instanceof Float64Array) return value;
  if (ArrayBuffer.isView(value)) return Float64Array.from(value as Uint8Array, Number);
  if (Array.isArray(value)) return Array.from(value, (item) => as_data(item, say));
  if (is_sparse(value)) return to_native(value);
  if (!(SAVE in value) && 'fit' in value) {
    const message = say('stored.error.foreign', { owner: value.constructor.name });
    throw error_from({ code: 'invalid_parameter', message });
  }
  const fields = SAVE in value ? (value[SAVE] as () => Saved)() : value;
  return map_fields(fields, (item) => as_data(item, say));
}

function bytes_in(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum: number, item) => sum + bytes_in(item), 0);
}

export function store(estimator: object, say: Say): StoredModel {
  const model = as_data(estimator, say);
  const size = Math.ceil(bytes_in(model) / 1e6);
  if (size > MOST_MEGABYTES) {
    const message = say('stored.error.large', { size, limit: MOST_MEGABYTES });
    throw error_from({ code: 'too_large', message });
  }
  return { format: FORMAT, version: VERSION, checksum: checksum(model), model: pack(model) };
}

function with_estimators(value: unknown, restorers: Restorers): unknown {
  if (is_list(value)) return value.map((item) => with_estimators(item, restorers));
  if (!is_fields(value)) return value;
  const fields = map_fields(value, (item) => with_estimators(item, restorers));
  if (!('$class' in fields)) return fields;
  const restorer = restorers.get(fields.$class);
  if (!restorer) throw new Damage('$class');
  return restorer(fields as Saved);
}

export function from_json(given: unknown, restorers: Restorers, say: Say): object {
  const refuse = (key: string, values: Fields = {}): never => {
    throw error_from({ code: 'invalid_model', message: say(key, values) });
  };
  let stored = given;
  try {
    if (typeof given === 'string') stored = JSON.parse(given);
  } catch (error) {
    refuse('stored.error.json', { detail: (error as Error).message });
  }
  if (!is_fields(stored) || stored.format !== FORMAT) return refuse('stored.error.format');
  const { version } = stored;
  if (Number.isInteger(version) && (version as number) > VERSION)
    refuse('stored.error.version', { version, known: VERSION });
  try {
    const known = ['format', 'version', 'checksum', 'model'];
    const stray = Object.keys(stored).find((name) => !known.includes(name));
    if (stray !== undefined || version !== VERSION) throw new Damage(stray ?? 'version');
    const model = expect(unpack(stored.model, 'model'), is_fields, 'model');
    if ('checksum' in stored && stored.checksum !== checksum(model))
      refuse('stored.error.checksum');
    if (!('$class' in model)) throw new Damage('$class');
    return with_estimators(model, restorers) as object;
  } catch (error) {
    if (error instanceof Damage) refuse('stored.error.part', { name: error.message });
    const { code, message } = error as Error & { code?: string };
    if (code === 'invalid_parameter' || code === 'invalid_data')
      refuse('stored.error.because', { detail: message });
    throw error;
  }
}
