// IndexedDB copies a record on the page's thread, so large arrays are stored a piece at a time.
import { type Numbers, PIECE_BYTES, is_loan, is_record, numbers_in } from '../scene/loans.ts';
import { map } from '../scene/scene_form.ts';
import { release } from '../worker/messages.ts';

/** Makes a copy of one piece. */
export type Cut = () => Numbers;

/** Adds the pieces of the large arrays to `cuts`, and gives the value with their places instead. */
export function cut_pieces(value: unknown, cuts: Cut[]): unknown {
  const cut = (whole: () => Numbers) => {
    const { length, BYTES_PER_ELEMENT } = whole();
    const [first, step] = [cuts.length, PIECE_BYTES / BYTES_PER_ELEMENT];
    for (let at = 0; at < length; at += step) cuts.push(() => whole().slice(at, at + step));
    return { pieces: Int32Array.of(first, cuts.length, length) };
  };
  if (is_loan(value)) {
    const [form, places] = [value.form(), cut(() => numbers_in(value.form()))];
    return is_record(form)
      ? map(form, (part) => (ArrayBuffer.isView(part) ? places : part))
      : places;
  }
  if (is_record(value)) return map(value, (field) => cut_pieces(field, cuts));
  const is_large = ArrayBuffer.isView(value) && value.byteLength > PIECE_BYTES;
  return is_large ? cut(() => value as Numbers) : value;
}

/** The pieces are freed. */
export function join_pieces(value: unknown, pieces: Numbers[]): unknown {
  if (!is_record(value)) return value;
  if (!(value.pieces instanceof Int32Array))
    return map(value, (field) => join_pieces(field, pieces));
  const [first, end, length] = value.pieces;
  const array = new (pieces[first].constructor as new (length: number) => Numbers)(length);
  let at = 0;
  for (const piece of pieces.slice(first, end)) {
    array.set(piece, at);
    at += piece.length;
    release(piece);
  }
  return array;
}
