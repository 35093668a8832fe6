// What the widget in Python (python/cluster_playground/widget.py) and its page say to each other.

/** All that Python has asked for. Each change of it has the next revision. */
export interface Order {
  id: string;
  /** The same for all the widgets of a kernel. */
  kernel: string;
  revision: number;
  /** Each with the revision that last set it. A text of null removes the attribute. */
  attributes: Record<string, { text: string | null; revision: number }>;
}

/** Bytes are float64, and NaN is a gap. */
export type Column = DataView | (string | null)[];

/** The points that Python gave at that revision, if it gave any but by an attribute. */
export type Source = { revision: number } & (
  | { kind: 'none' }
  | { kind: 'array'; shape: [number, number]; bytes: DataView }
  | { kind: 'frame'; name: string; titles: string[]; columns: Column[] }
  | { kind: 'file'; name: string; bytes: DataView }
);

/** A long value of a scene (kept_scene.ts). Its bytes go to the kernel under its `name`. */
export interface Part {
  name: string;
  kind: 'reals' | 'integers' | 'text' | 'list';
  /** The keys that lead to it. */
  path: string[];
  shape?: number[];
}

/** A reader's work, which the kernel keeps for when the page is loaded again. */
export interface Saved {
  /** That of the order which was in effect. */
  revision: number;
  progress: string;
  /** None until the reader has edited the scene. */
  parts: Part[];
}

interface Traits {
  _order: Order;
  _source: Source;
  _has_saved: boolean;
}

type Listener = (message: { type: string; saved: Saved }, buffers: DataView[]) => void;

/** The part of anywidget's model that is used. */
export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  /** It differs in each report, since marimo runs the cells that follow only when a trait changes. */
  set(name: '_stamp', value: string): void;
  save_changes(): void;
  on(event: 'change:_order' | 'change:_source', listener: () => void): void;
  on(event: 'msg:custom', listener: Listener): void;
  off(event: 'msg:custom', listener: Listener): void;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
}

/** Resolves to the kernel's answer. */
export function ask(model: Model, type: 'element' | 'work'): Promise<Parameters<Listener>> {
  return new Promise((resolve) => {
    const listener: Listener = (message, buffers) => {
      if (message.type !== type) return;
      model.off('msg:custom', listener);
      resolve([message, buffers]);
    };
    model.on('msg:custom', listener);
    model.send({ type });
  });
}

/** A copy, because a message's bytes may lie anywhere in its buffer. */
export const bytes_of = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  buffer.slice(byteOffset, byteOffset + byteLength) as ArrayBuffer;
