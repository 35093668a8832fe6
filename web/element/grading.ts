// An element's exercise: its grades go to the page, and its progress is kept and put back.
import type { Fields } from '../library/native.ts';
import type { NativeView } from '../runtime/native.ts';
import { progress_key, read_progress, write_progress } from '../storage/progress.ts';

export interface Grade {
  score: number;
  max: number;
  attempts: number;
  /** Whether nothing is left to answer. */
  done: boolean;
  /** As the element's `progress`. */
  progress: string;
}

export class Grading {
  /** The answer to the last `check()`. */
  checked: Grade | undefined;
  #latest: Grade | undefined;
  #progress = '';
  /** Progress that the page has set, until the exercise is ready for it. */
  #given: string | undefined;
  /** A page that sets the progress keeps it too, and the browser's storage is left alone. */
  #kept_by_page = false;
  /** The exercise on show. */
  #open: { view: NativeView; key: string; left?: boolean } | undefined;
  /** By key. It outlasts a removal from the page, even where nothing can be stored. */
  readonly #known = new Map<string, string>();

  constructor(private readonly element: Element) {}

  get progress(): string {
    return this.#given ?? this.#progress;
  }

  so_far(view: NativeView | undefined): Grade | null {
    return view && this.#latest && this.#is_open(view) ? { ...this.#latest } : null;
  }

  set_progress(text: string, view: NativeView | undefined): void {
    this.#kept_by_page = true;
    if (view && this.#is_open(view)) view.answer('exercise.progress', { text });
    else this.#given = text;
  }

  /** Attributes have been set. An exercise that is left and come back to begins from nothing. */
  follow(view: NativeView): void {
    if (this.#open && !this.#is_open(view)) this.#open.left = true;
  }

  /** Takes the view's request `grade`, and returns the grade if the page is to hear of it. */
  receive(view: NativeView, { cause, ...fields }: Fields): Grade | undefined {
    const grade = fields as unknown as Grade;
    this.#latest = grade;
    this.#progress = grade.progress;
    const open = this.#open;
    if (open?.view !== view || (cause === 'start' && !this.#is_open(view))) this.#begin(view);
    else this.#keep(open.key);
    if (cause === 'check') this.checked = grade;
    return cause === 'start' ? undefined : grade;
  }

  #is_open(view: NativeView): boolean {
    const open = this.#open;
    return open?.view === view && !open.left && open.key === progress_key(this.element, view);
  }

  #begin(view: NativeView): void {
    const key = progress_key(this.element, view);
    this.#open = { view, key };
    const text =
      this.#given ?? this.#known.get(key) ?? (this.#kept_by_page ? undefined : read_progress(key));
    this.#given = undefined;
    if (!text) return;
    this.#progress = text;
    view.answer('exercise.progress', { text });
  }

  #keep(key: string): void {
    this.#known.set(key, this.#progress);
    if (!this.#kept_by_page) write_progress(key, this.#progress);
  }
}
