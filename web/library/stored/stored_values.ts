// Values in JSON, without loss. Objects whose one key starts with `$` stand for what JSON lacks.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';

/** Thrown while a stored model is read. It names the part that is wrong. */
export class Damage extends Error {}

/** Far more than any nesting of pipelines and searches. */
const DEEPEST = 64;

const ARRAYS = { $float64: Float64Array, $int32: Int32Array };
const CONSTANTS = new Map<unknown, unknown>([
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['NaN', NaN],
  ['-0', -0],
  ['undefined', undefined],
]);

const spelling = (value: unknown) => (Object.is(value, -0) ? '-0' : String(value));

export const map_fields = (fields: object, change: (value: unknown, name: string) => unknown) =>
  Object.fromEntries(Object.entries(fields).map(([name, item]) => [name, change(item, name)]));

/** `value` holds no typed arrays but those of float64 and int32. */
export function pack(value: unknown): unknown {
  if (typeof value === 'string' || value === null) return value;
  if (typeof value !== 'object')
    return CONSTANTS.has(spelling(value)) ? { $value: spelling(value) } : value;
  if (ArrayBuffer.isView(value)) {
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return { [value instanceof Int32Array ? '$int32' : '$float64']: toBase64(bytes) };
  }
  return Array.isArray(value) ? value.map(pack) : map_fields(value, pack);
}

function unpack_array(tag: keyof typeof ARRAYS, text: unknown, name: string): ArrayBufferView {
  try {
    const bytes = fromBase64(text as string);
    const is_whole = bytes.byteLength === bytes.buffer.byteLength;
    return new ARRAYS[tag]((is_whole ? bytes : bytes.slice()).buffer);
  } catch {
    throw new Damage(name);
  }
}

function fits_shape(data: unknown, shape: unknown[]): boolean {
  // Only the first axis may be empty, or a few bytes could claim any number of rows.
  const is_side = (side: unknown, axis: number) =>
    Number.isInteger(side) && (side as number) >= Math.min(axis, 1) && (side as number) < 2 ** 31;
  return (
    shape.length <= 3 &&
    shape.every(is_side) &&
    (shape as number[]).reduce((cells, side) => cells * side, 1) === (data as Int32Array).length
  );
}

export function unpack(value: unknown, name: string, depth = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth > DEEPEST) throw new Damage(name);
  if (Array.isArray(value)) return value.map((item) => unpack(item, name, depth + 1));
  if ('$float64' in value) return unpack_array('$float64', value.$float64, name);
  if ('$int32' in value) return unpack_array('$int32', value.$int32, name);
  if ('$value' in value) {
    if (!CONSTANTS.has(value.$value)) throw new Damage(name);
    return CONSTANTS.get(value.$value);
  }
  const fields = map_fields(value, (item, key) =>
    unpack(item, key === 'data' ? name : key, depth + 1),
  );
  const { data, shape, places } = fields;
  // The engine would read that as a list of texts in its packed form, and trust it.
  if (ArrayBuffer.isView(places)) throw new Damage(name);
  if (ArrayBuffer.isView(data) && Array.isArray(shape) && !fits_shape(data, shape))
    throw new Damage(name);
  return fields;
}

/** Of the unpacked values, so that it survives a store that respells numbers or reorders keys. */
export function checksum(root: unknown): string {
  let sum = 0;
  // Each word is mixed in reversibly, so a change to any one of them changes the sum.
  const add = (word: number) => {
    sum = Math.imul(sum ^ word, 0x9e3779b1);
    sum ^= sum >>> 15;
  };
  const add_text = (text: string) => {
    for (let i = 0; i < text.length; i++) add(text.charCodeAt(i));
    add(-1);
  };
  const add_words = (words: Int32Array) => {
    let own = words.length;
    for (let i = 0; i < words.length; i++) {
      own = Math.imul(own ^ words[i], 0x9e3779b1);
      own ^= own >>> 15;
    }
    add(own);
  };
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) {
      add_text(typeof value + spelling(value));
    } else if (ArrayBuffer.isView(value)) {
      add_text(value instanceof Int32Array ? 'int32' : 'float64');
      add_words(new Int32Array(value.buffer, value.byteOffset, value.byteLength / 4));
    } else if (Array.isArray(value)) {
      add(value.length);
      value.forEach(visit);
    } else {
      for (const name of Object.keys(value).sort()) {
        add_text(name);
        visit((value as Record<string, unknown>)[name]);
      }
      add(-2);
    }
  };
  visit(root);
  return (sum >>> 0).toString(16).padStart(8, '0');
}
