import type { Call, Fields, Fitted, Outcome } from '../library/native.ts';

/** A message's bytes, and then each of its large arrays (src/bindings/parcel.hpp). */
export type Parcel = Uint8Array[];

export type ToWorker =
  /** Either of these two comes first. */
  | { type: 'greet' }
  | { type: 'start'; module: WebAssembly.Module; texts?: string }
  /** A library fit. */
  | { type: 'fit'; call: Call }
  /** A request of one element's session (src/protocol/messages.hpp). */
  | { type: 'request'; session: number; parcel: Parcel }
  /** A `TableJob` (web/tables/import.ts). */
  | { type: 'table'; job: object }
  | { type: 'job'; id: number; name: string; input: unknown }
  | { type: 'close'; session: number };

export type FromWorker =
  | { type: 'progress'; share: number }
  | { type: 'fitted'; outcome: Outcome<Fitted> }
  | { type: 'table'; answer: Fields }
  | { type: 'done'; id: number; output?: unknown; failure?: string; refused?: boolean }
  | { type: 'reply'; session: number; parcel: Parcel }
  /** Sent on starting and after each slice of work, so that silence means that the worker is stuck. */
  | { type: 'alive'; busy: boolean };

function buffers_in(value: unknown): Transferable[] {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  // A list of texts may be long.
  if (typeof value !== 'object' || !value || typeof (value as unknown[])[0] === 'string') return [];
  return Object.values(value).flatMap(buffers_in);
}

/** A long text as the view gives it to downloads, workers and storage (src/bindings/convert.hpp). */
export interface RawText {
  utf8: Uint8Array<ArrayBuffer>;
}

/** Puts the texts in place of the `RawText`s among an object's fields, at any depth. */
export function with_texts<T>(value: T): T {
  if (typeof value !== 'object' || !value || Array.isArray(value) || ArrayBuffer.isView(value))
    return value;
  const fields = value as Fields;
  if (fields.utf8 instanceof Uint8Array)
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(fields.utf8) as T;
  for (const [name, field] of Object.entries(fields)) fields[name] = with_texts(field);
  return value;
}

/** Posts a message without copying its arrays of numbers, except those of the library's callers. */
export function hand_over(to: MessagePort | Worker, message: ToWorker | FromWorker): void {
  to.postMessage(message, message.type === 'fit' ? [] : [...new Set(buffers_in(message))]);
}

/** A worker of the browser or of Node, or the page standing in for one. */
export interface WorkerHandle {
  post(message: ToWorker): void;
  /** Replaces the listeners. */
  listen(on_message: (message: FromWorker) => void, on_failure: (error: Error) => void): void;
  /** Whether it keeps a Node process running. */
  keep_alive(alive: boolean): void;
  terminate(): void;
}
