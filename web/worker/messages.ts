import type { Call, Fields, Fitted, Outcome } from '../library/native.ts';
import type { TableJob } from '../tables/import.ts';

export type ToWorker =
  | { type: 'start'; module: WebAssembly.Module; texts?: string }
  /** A library fit. */
  | { type: 'fit'; call: Call }
  /** A request of one element's session (src/core/protocol.hpp). */
  | { type: 'request'; session: number; bytes: Uint8Array }
  | { type: 'table'; job: TableJob }
  | { type: 'close'; session: number };

export type FromWorker =
  | { type: 'progress'; share: number }
  | { type: 'fitted'; outcome: Outcome<Fitted> }
  | { type: 'table'; answer: Fields }
  | { type: 'reply'; session: number; bytes: Uint8Array }
  /** Sent on starting and after each slice of work, so that silence means that the worker is stuck. */
  | { type: 'alive'; busy: boolean };

/** A worker of the browser or of Node, or the page standing in for one. */
export interface WorkerHandle {
  post(message: ToWorker): void;
  /** Replaces the listeners. */
  listen(on_message: (message: FromWorker) => void, on_failure: (error: Error) => void): void;
  /** Whether it keeps a Node process running. */
  keep_alive(alive: boolean): void;
  terminate(): void;
}
