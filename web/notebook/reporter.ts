// Tells Python what the element shows (python/cluster_playground/report.py). The moment that
// something changes it says `pending`, so that Python never takes the last result for the present one.
import type { ClusterPlayground } from '../element/index.ts';
import { type Model, type Saved, bytes_of } from './model.ts';
import type { Orders } from './orders.ts';

/** A drag changes the scene in every frame, and is reported when it rests. */
const REST_MS = 100;
/** Jupyter's server drops a connection that sends it 10 MB at once. */
const PIECE_BYTES = 4_000_000;
/** As many as an embed keeps across a reload (docs/limits.md). */
const MOST_SAVED_NUMBERS = 100_000;

export class Reporter {
  /** The same widget may be open in several tabs. */
  readonly #page = Math.random().toString(36).slice(2);
  #turn = 0;
  #pending = false;
  #rest: ReturnType<typeof setTimeout> | undefined;
  #on_result: (() => void) | undefined;
  /** From an order until its report, when changes and errors are Python's and not the reader's. */
  #obeying = false;
  #edited: boolean;
  /** What the element last said was wrong, and what it said of the last order. */
  #error: string | undefined;
  #refusal: string | undefined;
  #sent_points: Float64Array | undefined;

  constructor(
    private readonly model: Model,
    private readonly element: ClusterPlayground,
    private readonly orders: Orders,
  ) {
    const { state, settings } = model.get('_saved');
    this.#edited = (state ?? settings) !== undefined;
    for (const type of ['change', 'selection', 'grade'])
      element.addEventListener(type, () => this.#outdate());
    element.addEventListener('change', () => {
      if (this.#obeying) return;
      this.#edited = true;
      this.#refusal = undefined;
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
    this.#refusal = undefined;
    this.#outdate(0);
  }

  /** An element that is out of its page does not fit, so a report may be due when it is back. */
  resume(): void {
    if (this.#pending) this.#outdate();
  }

  close(): void {
    clearTimeout(this.#rest);
    this.#turn++;
  }

  #outdate(rest = REST_MS): void {
    if (!this.#pending) this.model.send({ type: 'pending' });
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
    const before = this.#sent_points;
    const same =
      before?.length === points.data.length && before.every((x, i) => x === points.data[i]);
    if (!same) this.#send_array('points', (this.#sent_points = points.data));
    this.#send_array('labels', labels_);
    this.#send_array('rows', source_file?.rows);
    this.#send_array('selection', element.selection);
    // As a message, because Jupyter may hold back a trait's change while a cell runs.
    const saved: Saved = {
      revision: this.orders.revision,
      progress: element.progress,
      ...(this.#edited && this.#work(points.data.length, settings)),
    };
    this.model.send({ type: 'saved', saved });
    this.model.send({
      type: 'result',
      page: this.#page,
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

  #work(numbers: number, settings: Saved['settings']): Saved {
    const state = numbers <= MOST_SAVED_NUMBERS && JSON.stringify(this.element.state);
    return state && state.length <= PIECE_BYTES ? { state } : { settings };
  }

  #send_array(name: string, array?: ArrayBufferView | null): void {
    const { buffer, byteOffset, byteLength } = array ?? new Uint8Array();
    let at = 0;
    do {
      const piece = new DataView(buffer, byteOffset + at, Math.min(PIECE_BYTES, byteLength - at));
      this.model.send({ type: 'piece', page: this.#page, name, at }, undefined, [bytes_of(piece)]);
    } while ((at += PIECE_BYTES) < byteLength);
  }
}
