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

/** A matrix in compressed rows, as SciPy's `csr_matrix` keeps it. */
export interface SparseLike {
  readonly data: Numbers;
  /** The column of each entry. */
  readonly indices: Numbers;
  /** Row i has the entries from `indptr[i]` up to `indptr[i + 1]`. */
  readonly indptr: Numbers;
  readonly shape: Numbers;
}

/** A graph, in compressed rows. */
export class SparseMatrix implements SparseLike {
  constructor(
    readonly data: Float64Array,
    readonly indices: Int32Array,
    readonly indptr: Int32Array,
    readonly shape: number[],
  ) {}

  /** With its zeros written out. */
  toarray(): Tensor {
    const [rows, columns] = this.shape;
    const cells = new Float64Array(rows * columns);
    for (let row = 0; row < rows; row++) {
      for (let at = this.indptr[row]; at < this.indptr[row + 1]; at++)
        cells[row * columns + this.indices[at]] += this.data[at];
    }
    return new Tensor(cells, [rows, columns]);
  }
}

export function is_sparse(value: unknown): value is SparseLike {
  if (typeof value !== 'object' || value === null) return false;
  const parts = value as Record<string, unknown>;
  return (
    'indptr' in value && ['data', 'indices', 'indptr', 'shape'].every((p) => is_list(parts[p]))
  );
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
  if (is_sparse(value)) {
    return {
      data: Float64Array.from(value.data),
      indices: Int32Array.from(value.indices),
      indptr: Int32Array.from(value.indptr),
      shape: Int32Array.from(value.shape),
    };
  }
  if (!is_flat(value)) return {};
  const data = to_native(value.data, depth + 1) as ArrayLike<unknown> | FlatArray;
  return { data: 'data' in data ? data.data : data, shape: [...value.shape] };
}

/** A plain object, and not a matrix. */
export function is_options(value: unknown): value is object {
  return (
    Object.prototype.toString.call(value) === '[object Object]' && !('shape' in (value as object))
  );
}

/** Options within options, as in `metric_params`. No bare array is left to pass for a packed form. */
const inner_options = (options: object) =>
  Object.fromEntries(
    Object.entries(options).map(([name, value]) => [
      name,
      to_native(is_list(value) ? Array.from(value) : value, 1),
    ]),
  );

export function fields_to_native(fields: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      name,
      is_options(value) ? inner_options(value) : to_native(value),
    ]),
  );
}

/** Of a value in the engine's form. For small values it is far quicker than `structuredClone`. */
export function copy_of<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  // Not the array's own `slice`, which for Node's `Buffer` makes no copy.
  if (is_list(value) && !Array.isArray(value)) return Uint8Array.prototype.slice.call(value) as T;
  if (Array.isArray(value)) return value.map(copy_of) as T;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, copy_of(item)]),
  ) as T;
}

export function from_native(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(from_native);
  if (is_sparse(value)) {
    const { data, indices, indptr, shape } = value as SparseMatrix;
    return new SparseMatrix(data, indices, indptr, [...shape]);
  }
  if (is_flat(value)) return new Tensor(value.data as Float64Array, value.shape);
  if ('fit' in value) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, from_native(item)]));
}
