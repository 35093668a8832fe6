// One array as NumPy saves it. Its first axis is the rows, and the others are flattened.
import { type NpyArray, parse } from 'npyjs';
import { read_large_array } from './large_array.ts';
import { Lines, Unreadable, buffer_of, check_size } from './lines.ts';
import { type Cells, LIMITS } from './reading.ts';

/** As many as any matrix may have (src/core/validate.hpp). */
const MOST_NUMBERS = 50_000_000;
const SAMPLED_CELLS = 1000;

type Values = ArrayLike<number | bigint | boolean>;

export const is_npy = (file: Uint8Array) =>
  String.fromCharCode(...file.subarray(0, 6)) === '\x93NUMPY';

function array_of(file: Uint8Array): NpyArray {
  try {
    // Its arrays are views, which must start on a multiple of their items' size.
    const array = parse(buffer_of(file));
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

const text_of = (value: Values[number]) =>
  String(typeof value === 'boolean' ? Number(value) : value);

/** Whether so many of the values stay within the limits as text, going by a sample. */
function fits_as_text(values: Values, cells: number): boolean {
  let letters = 0;
  for (let k = 0; k < SAMPLED_CELLS; k++)
    letters += text_of(values[Math.floor((k * cells) / SAMPLED_CELLS)]).length + 1;
  // The margin is for a sample that is a little short.
  return (
    cells <= LIMITS.cells && (1.02 * letters * cells) / SAMPLED_CELLS <= LIMITS.megabytes * 1e6
  );
}

export function split_npy(file: Uint8Array): Cells {
  const { data, shape, fortranOrder } = array_of(file);
  const values = data as unknown as Values;
  const [rows = 1, ...axes] = shape;
  const width = axes.reduce((product, size) => product * size, 1);
  check_size(rows, width, 0);
  if (rows * width > MOST_NUMBERS) throw new Unreadable('array_size', { limit: MOST_NUMBERS });
  if (!(values.length >= rows * width) || width < 1) throw new Unreadable('array');
  const places = fortran_places(axes);
  const at = (i: number, j: number) => values[fortranOrder ? i + rows * places[j] : i * width + j];
  const form = { separator: '', header: false };
  if (!fits_as_text(values, rows * width))
    return { ...form, cells: '', whole: read_large_array(rows, width, at) };
  const lines = new Lines();
  for (let i = 0; i < rows; i++) lines.add(places.map((_, j) => text_of(at(i, j))));
  return { ...form, cells: lines.text() };
}
