// The one form of a scene: its attributes (src/app/attributes/setting.hpp), and in JSON a format version too.
import type { Fields } from '../library/native.ts';
import { Tensor, from_native, to_native } from '../library/values.ts';
import { is_loan } from './loans.ts';

/** A scene as JSON: its attributes by name, and `format`. */
export type State = Record<string, unknown>;

export const FORMAT = 1;
const MOST_KEYS = 1000;
const MOST_DEPTH = 8;
/** Of lists and objects; a block of numbers is one. Each takes time on the page's thread. */
const MOST_PARTS = 100_000;

/** Something to tell the user: the text `share.error.<reason>`. */
export class Refusal extends Error {
  readonly reason: string;

  constructor(reason: string) {
    super(reason);
    this.reason = reason;
  }
}

export function pick(fields: Fields, wanted: (name: string, value: unknown) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name, value]) => wanted(name, value)));
}

export function map(fields: object, convert: (value: unknown) => unknown): Fields {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, convert(value)]));
}

function plain(value: unknown): unknown {
  if (value instanceof Tensor) return value.tolist();
  if (ArrayBuffer.isView(value)) return [...(value as Float64Array)];
  if (Array.isArray(value)) return value.map(plain);
  return typeof value === 'object' && value !== null ? map(value, plain) : value;
}

function native(value: unknown, depth = 0, seen = { parts: 0 }): unknown {
  if (typeof value !== 'object' || value === null) return to_native(value);
  if (ArrayBuffer.isView('shape' in value && 'data' in value ? value.data : value))
    return to_native(value);
  if (depth > MOST_DEPTH || ++seen.parts > MOST_PARTS) throw new Refusal('not_scene');
  if (!Array.isArray(value)) {
    if (Object.keys(value).length > MOST_KEYS) throw new Refusal('not_scene');
    return map(value, (item) => native(item, depth + 1, seen));
  }
  const block = typeof value[0] === 'string' ? value : to_native(value);
  return Array.isArray(block) ? value.map((item) => native(item, depth + 1, seen)) : block;
}

export function to_state(attributes: Fields): State {
  return { format: FORMAT, ...map(attributes, (value) => plain(from_native(value))) };
}

/** Takes anything, and throws a `Refusal` unless it is a state or its JSON text. */
export function from_state(given: unknown, needs_format = false): Fields {
  try {
    const state: unknown = typeof given === 'string' ? JSON.parse(given) : given;
    if (typeof state !== 'object' || state === null || Array.isArray(state))
      throw new Refusal('not_scene');
    const { format = needs_format ? 0 : FORMAT, ...rest } = state as State;
    if (Number(format) !== FORMAT)
      throw new Refusal(Number(format) > FORMAT ? 'newer' : 'not_scene');
    return map(native(rest) as Fields, (value) =>
      typeof value === 'number' || typeof value === 'boolean' ? String(value) : value,
    );
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('not_scene');
  }
}

/** An attribute's value. The view reads rows of numbers itself, but no other JSON. */
export function from_text(text: string | null): unknown {
  if (text === null || !/^\s*(\{|(\[\s*){3}|\[[^"{]*["{])/.test(text)) return text;
  try {
    return native(JSON.parse(text));
  } catch {
    return text;
  }
}

export function attributes_of(element: Element): Fields {
  return Object.fromEntries(
    [...element.attributes].map(({ name, value }) => [name, from_text(value)]),
  );
}

/** The sum of `weigh` over a value's texts and arrays of numbers. */
export function total(value: unknown, weigh: (part: string | Float64Array) => number): number {
  if (typeof value === 'string' || ArrayBuffer.isView(value))
    return weigh(value as string | Float64Array);
  if (typeof value !== 'object' || value === null) return 0;
  if (is_loan(value)) return total(value.form(), weigh);
  return Object.values(value).reduce<number>((sum, item) => sum + total(item, weigh), 0);
}

/** How many letters and numbers it holds. */
export const size_of = (value: unknown) => total(value, (part) => part.length);

/** A number that tells scenes apart, whatever the order of their attributes. */
export const mark_of = (scene: Fields) =>
  Object.entries(scene).reduce(
    (sum, [name, value]) => sum + digest(name + total(value, digest)),
    0,
  );

export function digest(part: string | Float64Array): number {
  let sum = 0;
  for (let i = 0; i < part.length; i++)
    sum = Math.imul(sum, 31) + (typeof part === 'string' ? part.charCodeAt(i) : part[i] * 1e6);
  return sum | 0;
}
