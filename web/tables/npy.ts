// One array as NumPy saves it. Its first axis is the rows, and the others are flattened.
import { type NpyArray, parse } from 'npyjs';
import { Lines, Unreadable, check_size } from './lines.ts';
import type { Cells } from './reading.ts';

export const is_npy = (file: Uint8Array) =>
  String.fromCharCode(...file.subarray(0, 6)) === '\x93NUMPY';

function array_of(file: Uint8Array): NpyArray {
  try {
    // Its arrays are views, which must start on a multiple of their items' size.
    const array = parse(new Uint8Array(file).buffer);
    if (/^[iufb]\d$/.test(array.dtype)) return array;
  } catch {
    // It is refused below.
  }
  throw new Unreadable('array');
}

/** Where each entry of a row lies in a Fortran array, in rows: there the first axis runs fastest. */
function fortran_places(axes: number[]): number[] {
  let [places, stride] = [[0], 1];
  for (const size of axes) {
    places = places.flatMap((place) => Array.from({ length: size }, (_, k) => place + k * stride));
    stride *= size;
  }
  return places;
}

export function split_npy(file: Uint8Array): Cells {
  const { data, shape, fortranOrder } = array_of(file);
  const values = data as unknown as ArrayLike<number | bigint | boolean>;
  const [rows = 1, ...axes] = shape;
  const width = axes.reduce((product, size) => product * size, 1);
  check_size(rows, width, rows * width);
  if (!(values.length >= rows * width) || width < 1) throw new Unreadable('array');
  const places = fortran_places(axes);
  const lines = new Lines();
  for (let i = 0; i < rows; i++) {
    const row = places.map((place, j) => values[fortranOrder ? i + rows * place : i * width + j]);
    lines.add(row.map((value) => String(typeof value === 'boolean' ? Number(value) : value)));
  }
  return { cells: lines.text(), separator: '', header: false };
}
