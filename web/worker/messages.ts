import type { Call, Fields, Outcome } from '../library/native.ts';

/** A message's bytes, and then each of its large arrays (src/bindings/parcel.hpp). */
export type Parcel = Uint8Array[];

/** A fit, or a pausable function. */
export interface LibraryCall {
  type: 'fit' | 'function';
  call: Call;
}

export type ToWorker =
  /** Either of these two comes first. */
  | { type: 'greet' }
  | { type: 'start'; module: WebAssembly.Module; texts?: string }
  | LibraryCall
  /** A request of one element's session (src/protocol/messages.hpp). */
  | { type: 'request'; session: number; parcel: Parcel; may_refer: boolean }
  /** The two ends of a line between a worker and a helper. Without a port, the line is ended. */
  | { type: 'helper'; id: number; port?: MessagePort }
  | { type: 'assist'; port?: MessagePort }
  /** A `TableJob` (web/tables/import.ts). */
  | { type: 'table'; job: object }
  | { type: 'job'; id: number; name: string; input: unknown }
  | { type: 'close'; session: number };

export type FromWorker =
  | { type: 'progress'; share: number }
  | { type: 'fitted'; outcome: Outcome<unknown> }
  | { type: 'table'; answer: Fields }
  | { type: 'done'; id: number; output?: unknown; failure?: string; refused?: boolean }
  | { type: 'reply'; session: number; parcel: Parcel }
  /** How many helpers it could use. With 0, it gives them back. */
  | { type: 'wants'; helpers: number }
  /** Sent on starting and between slices of work, so that silence means that the worker is stuck. */
  | { type: 'alive'; busy: boolean };

function buffers_in(value: unknown): Transferable[] {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  if (value instanceof MessagePort) return [value];
  // A list of texts may be long.
  if (typeof value !== 'object' || !value || typeof (value as unknown[])[0] === 'string') return [];
  return Object.values(value).flatMap(buffers_in);
}

/** As large as any array that a parcel carries apart. */
const WORTH_FREEING_BYTES = 65_536;

/**
 * Frees the large arrays of numbers in a value that has served. An idle thread collects no garbage,
 * and each copy of a large table is hundreds of megabytes.
 */
export function release(value: unknown): void {
  const large = buffers_in(value).filter(
    (buffer) => (buffer as ArrayBuffer).byteLength >= WORTH_FREEING_BYTES,
  );
  if (large.length === 0) return;
  // They are sent to nobody. With `transfer(0)`, Chromium would keep those that came in a message.
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [...new Set(large)]);
  port1.close();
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

/** Posts a message without copying its arrays of numbers. */
export function hand_over(to: MessagePort | Worker, message: ToWorker | FromWorker | Parcel): void {
  to.postMessage(message, [...new Set(buffers_in(message))]);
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
