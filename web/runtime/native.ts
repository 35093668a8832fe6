// What ui.wasm exports (src/bindings/ui.cpp).
import type { Failure, Fields } from '../library/native.ts';
import type { Parcel } from '../worker/messages.ts';
import type { Intake, Loan } from '../scene/loans.ts';

export interface NativeShared {
  set_catalogue(bytes: Uint8Array): void;
  add_language(code: string, texts: string): void;
  set_fonts(regular: Uint8Array, bold: Uint8Array): void;
  set_rest_loaded(): void;
  pixels(): Uint32Array<ArrayBuffer>;
}

/** src/ui/widgets/mirror.hpp */
export interface MirrorNode {
  id: string;
  kind: string;
  label: string;
  /** Left, top, width and height. */
  box: Float64Array;
  value: string;
  on: boolean;
  disabled: boolean;
  position: number;
  options: string[];
}

/** src/ui/theme.hpp. A colour has red in its lowest byte, and is 0 if the page gives none. */
export interface PageColours {
  dark: boolean;
  accent: number;
  background: number;
  palette: number[];
}

export interface Surroundings extends PageColours {
  width: number;
  height: number;
  ratio: number;
  seconds: number;
  language: string;
  reduced_motion: boolean;
  paper: boolean;
}

export interface Status {
  settled: boolean;
  /** Whether the last frame lacked what ui-rest.wasm has. */
  incomplete: boolean;
  /** Whether a stored table's columns are being read. */
  reading: boolean;
  needs_polling: boolean;
  fitting: boolean;
  playing: boolean;
  step: number;
  cursor: string;
  dark: boolean;
  problem?: Failure;
}

export interface EngineRequest {
  parcel: (Uint8Array | Loan)[];
  /** The ids of the algorithms and data sets that it uses. */
  needs: string[];
  model: number;
  /** Whether that model has a session of its own (src/protocol/referral.hpp). */
  apart: boolean;
}

/** As in src/app/attributes/scene_attributes.hpp. To resume is to restore a scene that no reader has edited. */
export type Loading = 'apply' | 'replace' | 'restore' | 'resume';

export interface Summary {
  /** These four are as in src/app/attributes/scene_attributes.hpp. */
  revision: number;
  points_revision: number;
  lineage: number;
  edited: boolean;
  /** Whether it holds a table or a picture that was read from a file. */
  from_file: boolean;
  algorithm: string;
  /** The generator's id, or empty. */
  data: string;
  rows: number;
}

/** The table that the points were read from. */
export interface SourceFile {
  name: string;
  /** Each point's row, from 0 below the header, or -1 if a reader added it. */
  rows: Int32Array;
}

export interface NativeView {
  load(how: Loading, attributes: Fields): void;
  /** `points` and `settings` are the two parts of `exact`. `points` may hold `RawText`s and `Loan`s. */
  write(what: 'exact' | 'state' | 'points' | 'settings' | 'authored' | 'in_effect'): Fields;
  /** Whether it is the name of a setting or a parameter. */
  knows(name: string): boolean;
  /** Answers the request for `src`, with a table or a problem. */
  receive_file(file: Fields): void;
  receive_own_columns(answer: Fields): void;
  reset(): void;
  summary(): Summary;
  /** Shows or takes away the notice that ui-rest.wasm did not load. */
  set_load_failed(failed: boolean): void;
  /** Shows a text as a notice. The page hears of an error too. */
  notify(key: string, error: boolean): void;
  set_page(): void;
  frame(surroundings: Surroundings): boolean;
  requests(seconds: number): EngineRequest[];
  receive(reply: Parcel): void;
  engine_lost(failed: boolean): void;
  events(): { type: string; detail: Fields }[];
  status(): Status;
  pointer(x: number, y: number, buttons: number, finger: boolean, shift: boolean): void;
  /** Whether the present press has a use for a drag up, or else down. */
  grips(up: boolean): boolean;
  pointer_left(): void;
  pointer_cancelled(): void;
  wheel(x: number, y: number, right: number, down: number): boolean;
  pinch(x: number, y: number, factor: number, dx: number, dy: number): void;
  key(code: string, control: boolean, shift: boolean, target: string): boolean;
  /** Null if nothing has changed. A node that has not changed is given by its id. */
  mirror(): (MirrorNode | string)[] | null;
  command(id: string, text: string): void;
  answer(service: string, answer: Fields): void;
  focus(id: string): void;
  play(): void;
  pause(): void;
  seek(step: number): void;
  points(): unknown;
  selection(): Int32Array;
  result(): Fields;
  /** Those of the step on show, or else of the last. */
  labels(of_step: boolean): Int32Array | null;
  file(): SourceFile | null;
  feature_names(): string[] | null;
  screen_position(x: number, y: number): { x: number; y: number };
  delete(): void;
}

export interface UiExports {
  Intake: new (size: number, shape: number[]) => Intake;
  Shared: new () => NativeShared;
  View: new (shared: NativeShared) => NativeView;
}
