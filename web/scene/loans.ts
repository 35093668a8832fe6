// Large arrays and texts that stay in ui.wasm's memory (src/bindings/loan.hpp). They go in and out a
// piece at a time, so the page holds no second copy for long, and no task is long.
import type { Fields } from '../library/native.ts';
import { type Parcel, release } from '../worker/messages.ts';

export type Numbers = Float64Array | Int32Array | Uint8Array;

export interface Loan {
  /** What it stands for, over the module's memory. That is valid until the next call into the module. */
  form(): Numbers | { data: Float64Array; shape: number[] } | { utf8: Uint8Array };
  delete(): void;
}

export interface Intake {
  add(piece: Numbers): void;
  finish(): Loan;
  delete(): void;
}

/** A text has an empty shape. */
export type NewIntake = (size: number, shape: number[]) => Intake;

/** Copying so much takes a few milliseconds. */
export const PIECE_BYTES = 4_000_000;

export const is_record = (value: unknown): value is Fields => value?.constructor === Object;
export const is_loan = (value: unknown): value is Loan =>
  typeof (value as Partial<Loan> | undefined)?.form === 'function';

/** The array of a loan's form. */
export const numbers_in = (form: object) =>
  (ArrayBuffer.isView(form) ? form : Object.values(form)[0]) as Numbers;

function loans_in(value: unknown): Loan[] {
  if (is_loan(value)) return [value];
  return is_record(value) ? Object.values(value).flatMap(loans_in) : [];
}

/** Besides whoever got the loan from the module. */
const holders = new WeakMap<Loan, number>();

/** Keeps the loans among these fields for one more `let_go`. */
export function hold(fields: unknown): void {
  for (const loan of loans_in(fields)) holders.set(loan, (holders.get(loan) ?? 0) + 1);
}

export function let_go(fields: unknown): void {
  for (const loan of loans_in(fields)) {
    const others = holders.get(loan) ?? 0;
    if (others > 0) holders.set(loan, others - 1);
    else loan.delete();
  }
}

/** Unlike a timer, a message is not delayed in a hidden tab. */
function next_task(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null);
  return new Promise((resolve) => (port2.onmessage = () => resolve(port2.close())));
}

/** Calls `copy` with the ends of each piece of some arrays, and lets other tasks run in between. */
async function by_pieces(
  arrays: Numbers[],
  copy: (from: number, to: number, index: number) => void,
): Promise<void> {
  let copied = 0;
  for (const [index, { length, BYTES_PER_ELEMENT }] of arrays.entries()) {
    const step = PIECE_BYTES / BYTES_PER_ELEMENT;
    for (let from = 0; from < length; from += step) {
      const to = Math.min(from + step, length);
      copied += (to - from) * BYTES_PER_ELEMENT;
      if (copied >= PIECE_BYTES) await next_task().then(() => (copied = 0));
      copy(from, to, index);
    }
  }
}

/** A part of a parcel. Those of a loan are valid until the next call into the module. */
export function bytes_of(part: Uint8Array | Loan): Uint8Array {
  if (!is_loan(part)) return part;
  const { buffer, byteOffset, byteLength } = numbers_in(part.form());
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Gives copies in place of a parcel's loans, which are still to be let go. */
export async function copy_out(parcel: (Uint8Array | Loan)[]): Promise<Parcel> {
  const loans = parcel.filter(is_loan);
  const copies = loans.map((loan) => new Uint8Array(bytes_of(loan).length));
  await by_pieces(copies, (from, to, i) =>
    copies[i].set(bytes_of(loans[i]).subarray(from, to), from),
  );
  let next = 0;
  return parcel.map((part) => (is_loan(part) ? copies[next++] : part));
}

/**
 * Calls `use` with a table that has been read, once its large matrices and texts are in the module.
 * The table's arrays are freed.
 */
export async function hand_in(
  new_intake: NewIntake,
  table: Fields,
  use: (table: Fields) => void,
): Promise<void> {
  const made: (Loan | Intake)[] = [];
  const take = async (fields: Fields) => {
    for (const [name, field] of Object.entries(fields)) {
      if (!is_record(field)) continue;
      const array = field.data ?? field.utf8;
      const is_array = array instanceof Float64Array || array instanceof Uint8Array;
      if (!is_array) await take(field);
      if (!is_array || array.byteLength <= PIECE_BYTES) continue;
      const intake = new_intake(array.length, (field.shape ?? []) as number[]);
      made.push(intake);
      await by_pieces([array], (from, to) => intake.add(array.subarray(from, to)));
      made.push((fields[name] = intake.finish()));
      release(array);
    }
  };
  try {
    await take(table);
    use(table);
  } finally {
    for (const each of made) each.delete();
    release(table);
  }
}
