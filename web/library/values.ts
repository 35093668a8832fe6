// Arrays as users write them, to and from the flat form that the engine copies in one piece.

export type Numbers = ArrayLike<number>;
export type Labels = ArrayLike<number> | readonly string[];
/** Row-major. */
export interface FlatArray {
  readonly data: Numbers;
  readonly shape: readonly number[];
}
export type MatrixLike = readonly Numbers[] | FlatArray;
export type TensorLike = readonly (readonly Numbers[])[] | FlatArray;

/** An array with two or more axes, row-major. */
export class Tensor<Data extends Float64Array | Int32Array = Float64Array, Nested = number[][]> {
  constructor(
    readonly data: Data,
    readonly shape: number[],
  ) {}

  tolist(): Nested {
    let at = 0;
    const nest = (axis: number): unknown[] => {
      const items = new Array<unknown>(this.shape[axis]);
      const last = axis === this.shape.length - 1;
      for (let i = 0; i < items.length; i++) items[i] = last ? this.data[at++] : nest(axis + 1);
      return items;
    };
    return nest(0) as Nested;
  }
}

function is_list(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function is_flat(value: object): value is { data: ArrayLike<unknown>; shape: number[] } {
  return 'data' in value && 'shape' in value && is_list(value.data) && Array.isArray(value.shape);
}

/** Null unless the list is a regular block of numbers. */
function flatten(list: ArrayLike<unknown>): { data: Float64Array; shape: number[] } | null {
  const shape: number[] = [];
  for (let item: unknown = list; is_list(item) && shape.length < 4; item = item[0])
    shape.push(item.length);
  const cells = shape.reduce((product, side) => product * side, 1);
  const fits = (items: unknown, axis: number): items is ArrayLike<unknown> =>
    is_list(items) && items.length === shape[axis];
  // The last row is checked first, so that one long row cannot ask for a huge block.
  if (shape.length > 1 && !fits(list[list.length - 1], 1)) return null;
  const data = new Float64Array(cells);
  let at = 0;
  const copy = (items: ArrayLike<unknown>, axis: number): boolean => {
    const last = axis === shape.length - 1;
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (last && typeof item === 'number') data[at++] = item;
      else if (last || !fits(item, axis + 1) || !copy(item, axis + 1)) return false;
    }
    return true;
  };
  return copy(list, 0) ? { data, shape } : null;
}

/** Each distinct text once, because texts are slow to convert. Null unless all are texts. */
function tabulate(list: unknown[]): { texts: string[]; places: Int32Array } | null {
  const known = new Map<string, number>();
  const places = new Int32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const text = list[i];
    if (typeof text !== 'string') return null;
    places[i] = known.get(text) ?? known.size;
    if (places[i] === known.size) known.set(text, places[i]);
  }
  return { texts: [...known.keys()], places };
}

/** What cannot be flattened goes in as it is, and the engine says what is wrong with it. */
export function to_native(value: unknown, depth = 0): unknown {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value === 'function' || typeof value === 'symbol') return typeof value;
  if (typeof value !== 'object' || value === null) return value;
  if (depth > 3) return {};
  if (value instanceof BigInt64Array || value instanceof BigUint64Array)
    return Float64Array.from(value, Number);
  if (Array.isArray(value))
    return (
      flatten(value) ??
      (depth === 0 ? tabulate(value) : null) ??
      Array.from(value, (item) => to_native(item, depth + 1))
    );
  if (is_list(value)) return value;
  if (!is_flat(value)) return {};
  const data = to_native(value.data, depth + 1) as ArrayLike<unknown> | FlatArray;
  return { data: 'data' in data ? data.data : data, shape: value.shape };
}

export function fields_to_native(fields: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, to_native(value)]),
  );
}

export function from_native(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(from_native);
  if (is_flat(value)) return new Tensor(value.data as Float64Array, value.shape);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, from_native(item)]));
}
