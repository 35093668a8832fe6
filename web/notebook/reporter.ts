// Tells Python what the element shows (python/cluster_playground/report.py). The moment that
// something changes it says `pending`, so that Python never takes the last result for the present one.
import type { ClusterPlayground } from '../element/index.ts';
import { type Bulk, bytes_from, take_apart } from './kept_scene.ts';
import { type Model, type Saved, bytes_of } from './model.ts';
import type { Orders } from './orders.ts';

/** A drag changes the scene in every frame, and is reported when it rests. */
const REST_MS = 100;
/** Jupyter's server drops a connection that sends it 10 MB at once. */
const PIECE_BYTES = 4_000_000;

function same(before: Bulk | undefined, now: Bulk): boolean {
  if (typeof now === 'string' || before?.constructor !== now.constructor) return before === now;
  if (before.length !== now.length) return false;
  for (let i = 0; i < now.length; i++) if (before[i] !== now[i]) return false;
  return true;
}

export class Reporter {
  /** The same widget may be open in several tabs. */
  readonly #page = Math.random().toString(36).slice(2);
  #told = 0;
  #turn = 0;
  #pending = false;
  #rest: ReturnType<typeof setTimeout> | undefined;
  #on_result: (() => void) | undefined;
  /** From an order until its report, when changes and errors are Python's and not the reader's. */
  #obeying = false;
  /** Whether a reader has used the element since that order, and so may have made a change too. */
  #touched = false;
  /** What the element last said was wrong, and what it said of the last order. */
  #error: string | undefined;
  #refusal: string | undefined;
  readonly #sent = new Map<string, Bulk>();
  readonly #leave = () => {
    this.#sent.clear();
    this.#tell({ type: 'left' });
  };

  constructor(
    private readonly model: Model,
    private readonly element: ClusterPlayground,
    private readonly orders: Orders,
    /** Whether a reader has changed the scene, in this page or an earlier one. */
    private edited: boolean,
  ) {
    addEventListener('pagehide', this.#leave);
    for (const type of ['change', 'selection', 'grade'])
      element.addEventListener(type, () => this.#outdate());
    for (const type of ['pointerdown', 'keydown', 'click', 'input', 'drop'])
      element.addEventListener(type, () => (this.#touched = true), { capture: true });
    element.addEventListener('change', () => {
      this.edited ||= this.#touched || !this.#obeying;
      if (!this.#obeying) this.#refusal = undefined;
    });
    // These two can come with no change, as when a worker is replaced, so the last report stands.
    element.addEventListener('error', (event) => {
      this.#error = (event as Event as CustomEvent<{ message: string }>).detail.message;
      if (this.#obeying) this.#refusal ??= this.#error;
      this.#schedule();
    });
    element.addEventListener('result', () =>
      this.#pending ? this.#on_result?.() : this.#schedule(),
    );
  }

  /** The element has been given an order. */
  ordered(): void {
    this.#obeying = true;
    this.#touched = false;
    this.#refusal = undefined;
    this.#outdate(0);
  }

  /** An element that is out of its page does not fit, so a report may be due when it is back. */
  resume(): void {
    if (this.#pending) this.#outdate();
  }

  close(): void {
    removeEventListener('pagehide', this.#leave);
    clearTimeout(this.#rest);
    this.#turn++;
  }

  #outdate(rest = REST_MS): void {
    if (!this.#pending) this.#tell({ type: 'pending' });
    this.#pending = true;
    this.#schedule(rest);
  }

  #schedule(rest = REST_MS): void {
    const turn = ++this.#turn;
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => void this.#report_when_fitted(turn), rest);
  }

  async #report_when_fitted(turn: number): Promise<void> {
    const { element } = this;
    if (!element.isConnected) return;
    // The page may be loaded again before a long fit ends.
    if (this.#touched && !element.labels_ && element.points.shape[0] > 0) this.#save();
    // `ready` also waits for the panels, which may take far longer than the fit.
    const result = new Promise<void>((resolve) => (this.#on_result = resolve));
    try {
      if (this.#obeying || !element.labels_) await Promise.race([element.ready, result]);
      // The second frame has the grade of the progress that the first has put back.
      if (element.hasAttribute('exercise')) await element.ready.then(() => element.ready);
    } catch (error) {
      if (!element.isConnected) return;
      this.#error = String(error);
    }
    if (turn === this.#turn) this.#report();
  }

  #report(): void {
    const { element } = this;
    const { labels_, points, source_file, settings } = element;
    // It may be long, and goes as bytes.
    delete settings.selection;
    // First, so that the kernel keeps every edit of which Python has seen the result.
    this.#save();
    this.#send('points', points.data);
    this.#send('labels', labels_ ?? new Int32Array());
    this.#send('rows', source_file?.rows ?? new Int32Array());
    this.#send('selection', element.selection);
    this.#tell({
      type: 'result',
      revision: this.orders.revision,
      shape: points.shape,
      file: source_file?.name ?? null,
      features: element.feature_names,
      settings,
      grade: element.grade,
      problem: this.#refusal ?? (labels_ ? null : (this.#error ?? '')),
    });
    this.#pending = this.#obeying = false;
    this.model.set('_stamp', `${this.#page} ${this.#turn}`);
    this.model.save_changes();
  }

  #save(): void {
    const { element } = this;
    const parts = this.edited ? take_apart(element.snapshot(), this.#send.bind(this)) : [];
    const saved: Saved = { revision: this.orders.revision, progress: element.progress, parts };
    this.#tell({ type: 'saved', saved });
  }

  /** Each has a number, because a kernel may handle a message before an earlier one. */
  #tell(message: object, buffers?: ArrayBuffer[]): void {
    this.model.send({ ...message, page: this.#page, number: this.#told++ }, undefined, buffers);
  }

  /** Unless the kernel has the same under that name. */
  #send(name: string, bulk: Bulk): void {
    if (same(this.#sent.get(name), bulk)) return;
    this.#sent.set(name, bulk);
    const { buffer, byteOffset, byteLength } = bytes_from(bulk);
    let at = 0;
    do {
      const piece = new DataView(buffer, byteOffset + at, Math.min(PIECE_BYTES, byteLength - at));
      this.#tell({ type: 'piece', name, at }, [bytes_of(piece)]);
    } while ((at += PIECE_BYTES) < byteLength);
  }
}
