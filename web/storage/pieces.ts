// IndexedDB copies a record on the page's thread, so large arrays are stored a piece at a time.
import type { Fields } from '../library/native.ts';
import { map } from '../scene/scene_form.ts';

export type Piece = Float64Array | Int32Array | Uint8Array;

const PIECE_BYTES = 4_000_000;

const is_record = (value: unknown): value is Fields => value?.constructor === Object;

/** Adds views of the large arrays to `pieces`, and gives the value with their places instead. */
export function cut_pieces(value: unknown, pieces: Piece[]): unknown {
  if (is_record(value)) return map(value, (field) => cut_pieces(field, pieces));
  if (!ArrayBuffer.isView(value) || value.byteLength <= PIECE_BYTES) return value;
  const array = value as Piece;
  const [first, step] = [pieces.length, PIECE_BYTES / array.BYTES_PER_ELEMENT];
  for (let at = 0; at < array.length; at += step) pieces.push(array.subarray(at, at + step));
  return { pieces: Int32Array.of(first, pieces.length, array.length) };
}

export function join_pieces(value: unknown, pieces: Piece[]): unknown {
  if (!is_record(value)) return value;
  if (!(value.pieces instanceof Int32Array))
    return map(value, (field) => join_pieces(field, pieces));
  const [first, end, length] = value.pieces;
  const array = new (pieces[first].constructor as new (length: number) => Piece)(length);
  for (let i = first; i < end; i++) array.set(pieces[i], (i - first) * pieces[first].length);
  return array;
}
