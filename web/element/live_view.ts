// A running view: its frames, its canvas and its line to the engine.
import type { Fields } from '../library/native.ts';
import { type EngineLink, connect_engine } from '../runtime/engine_pool.ts';
import { listen_to_input } from './input.ts';
import { Mirror } from './mirror.ts';
import { watch_page_colours } from './page_colours.ts';
import type { NativeView, PageColours, Status, Surroundings } from '../runtime/native.ts';
import { listen_to_photos } from '../services/photo.ts';
import type { Caller } from '../services/caller.ts';
import { serve } from '../services/services.ts';
import { hand_in } from '../scene/loans.ts';
import { language_of, nearest_lang } from '../runtime/language.ts';
import { load_language, load_letters, load_rest } from '../runtime/ui_module.ts';
import type { Runtime } from '../runtime/start_ui.ts';
import { settings_of } from '../scene/names.ts';
import type { Parts } from './shadow.ts';
import { fetch_table, read_own_columns } from '../runtime/table_reader.ts';
import { TableDialog } from '../services/table_dialog.ts';

export interface ViewHost extends Caller {
  parts: Parts;
  on_event(type: string, detail: Fields): void;
  on_grade(view: NativeView, detail: Fields): void;
}

// Past this many pixels a frame is drawn at a lower ratio.
const MOST_PIXELS = 16e6;
const UNSEEN_FRAME_MS = 16;
const SLOW_AFTER_MS = 300;
/** At least 240 dots an inch. */
const PAPER_RATIO = 2.5;

export const LAST_STEP = 2 ** 31 - 1;

export const removed = () => new DOMException('The element was removed.', 'AbortError');

export class LiveView {
  readonly view: NativeView;
  language: string;
  #visible = true;
  #completing = false;
  /** The step that autoplay goes on from, once the element is in sight. */
  #held_at: number | undefined;
  #frame_request = 0;
  #unseen_frame: ReturnType<typeof setTimeout> | undefined;
  #slow_timer: ReturnType<typeof setTimeout> | undefined;
  #on_picture: ((picture: Fields) => void) | undefined;
  #fetching: AbortController | undefined;
  #waiting: { resolve(status: Status): void; reject(error: Error): void }[] = [];
  readonly #stop = new AbortController();
  readonly #engine: EngineLink;
  readonly #mirror: Mirror;
  readonly #tables: TableDialog;
  readonly #page_colours: () => PageColours;
  readonly #reduced_motion = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(
    private readonly runtime: Runtime,
    private readonly host: ViewHost,
    language: string,
  ) {
    const { signal } = this.#stop;
    const view = (this.view = runtime.new_view());
    const act =
      <Args extends unknown[]>(action: (...args: Args) => void) =>
      (...args: Args) => {
        if (signal.aborted) return;
        action(...args);
        this.redraw();
      };
    this.language = language;
    this.#engine = connect_engine({
      receive: act((reply) => {
        view.receive(reply);
        this.#send_requests();
      }),
      lost: act((failed) => view.engine_lost(failed)),
    });
    this.#mirror = new Mirror(
      host.parts.mirror,
      {
        command: act((id, text, at_once) => {
          view.command(id, text);
          if (at_once) this.#draw();
        }),
        focus: act((id) => view.focus(id)),
      },
      signal,
    );
    const tell = act((service: string, answer: Fields) => {
      view.answer(service, answer);
      host.store.dress(answer);
    });
    this.#tables = new TableDialog(host.element, tell, runtime.new_intake, signal);
    const redraw = () => this.redraw();
    listen_to_input(
      {
        ...host.parts,
        view,
        redraw,
        draw_now: () => this.#draw(),
        is_page: () => host.element.hasAttribute('page'),
        on_press: () => this.#mirror.focus_plot(),
      },
      signal,
    );
    listen_to_photos(
      host.element,
      (dropped) => void this.#serve('pick_photo', { dropped }),
      signal,
    );

    this.#page_colours = watch_page_colours(host.parts.probe, redraw, signal);
    this.#reduced_motion.addEventListener('change', redraw, { signal });
    // Zooming the page changes the pixel ratio, but not always the element's size.
    addEventListener('resize', redraw, { signal });
    host.parts.canvas.addEventListener('contextrestored', redraw, { signal });
    const on_fullscreen = () =>
      host.element.matches(':fullscreen') ? this.#mirror.focus_plot() : tell('fullscreen.left', {});
    host.element.addEventListener('fullscreenchange', on_fullscreen, { signal });
    // A reader who begins to use it should not then wait for a dialog.
    for (const type of ['pointermove', 'pointerdown', 'focusin'])
      host.parts.frame.addEventListener(type, () => void load_rest().catch(() => undefined), {
        signal,
        once: true,
      });
    const size = new ResizeObserver(redraw);
    size.observe(host.parts.frame);
    const lang = new MutationObserver(() => this.#follow_language());
    lang.observe(document, { subtree: true, attributeFilter: ['lang'] });
    // An element in another's shadow is not in the document's subtree.
    lang.observe(host.element, { attributeFilter: ['lang'] });
    signal.addEventListener('abort', () => {
      size.disconnect();
      lang.disconnect();
    });
    this.#follow_language();
    host.store.attach(view);
  }

  /** Draws what was loaded, with the letters that it needs. */
  show(loaded: Fields): void {
    const drawn = (name: string, part: unknown) => {
      // A file's cells are drawn only in its dialog.
      if (name === 'cells' || name === 'own' || ArrayBuffer.isView(part)) return 0;
      return name === 'names' && Array.isArray(part) ? part.join('') : part;
    };
    this.redraw();
    this.#redraw_after(load_letters(JSON.stringify(settings_of(loaded), drawn)));
  }

  #follow_language(): void {
    const language = language_of(this.host.element);
    if (language === this.language) return;
    this.#redraw_after(
      load_language(language).then(() => {
        if (language === language_of(this.host.element)) this.language = language;
      }),
    );
  }

  #redraw_after(loading: Promise<void> | undefined): void {
    loading?.then(
      () => this.redraw(),
      (error) => this.host.on_event('error', { code: 'load_failed', message: String(error) }),
    );
  }

  /** After a failure, the next frame that a reader or a script asks for tries again. */
  #complete(): void {
    if (this.#completing) return;
    this.#completing = true;
    void load_rest().then(
      () => {
        this.#completing = false;
        if (this.#stop.signal.aborted) return;
        this.view.set_load_failed(false);
        this.redraw();
      },
      (error: Error) => {
        if (this.#stop.signal.aborted) return;
        this.view.set_load_failed(true);
        this.#draw();
        this.#completing = false;
        for (const waiter of this.#waiting.splice(0)) waiter.reject(error);
        this.host.on_event('error', { code: 'load_failed', message: String(error) });
      },
    );
  }

  stop(): void {
    this.host.store.detach();
    this.#stop.abort();
    this.#cancel_frame();
    this.#fetching?.abort();
    clearTimeout(this.#slow_timer);
    this.#engine.close();
    this.view.delete();
    this.host.parts.canvas.width = 0;
    for (const waiter of this.#waiting) waiter.reject(removed());
  }

  set_visible(visible: boolean): void {
    this.#visible = visible;
    if (visible && this.#held_at !== undefined) {
      this.view.seek(this.#held_at);
      this.view.play();
      this.#held_at = undefined;
    }
    this.redraw();
  }

  /** For an element that was started only to be printed: it shows its result, and plays later. */
  async hold_autoplay(): Promise<void> {
    const { playing, step } = await this.drawn();
    if (!playing || this.#visible || this.#stop.signal.aborted) return;
    this.#held_at = step;
    this.view.seek(LAST_STEP);
    await this.drawn();
  }

  forget_autoplay(): void {
    this.#held_at = undefined;
  }

  /** The picture on show, at the element's size. */
  svg(): string {
    const { clientWidth: width, clientHeight: height } = this.host.parts.frame;
    let picture: Fields = { problem: 'The element has no size.' };
    this.#on_picture = (detail) => (picture = detail);
    if (width > 0 && height > 0) this.view.answer('picture.wanted', { width, height });
    this.#draw();
    if (typeof picture.svg !== 'string') throw new Error(picture.problem as string);
    return picture.svg;
  }

  picture_for_paper(width: number, height: number): HTMLCanvasElement {
    const canvas = document.createElement('canvas');
    this.#paint(canvas, { width, height, ratio: PAPER_RATIO, paper: true });
    // The view has to go back to the screen's layout before it takes another press.
    this.#draw();
    return canvas;
  }

  /** Nothing is drawn unless this is called, and nothing off screen unless a script waits for it. */
  redraw(): void {
    if (this.#stop.signal.aborted || (!this.#visible && this.#waiting.length === 0)) return;
    if (this.#visible) this.#frame_request ||= requestAnimationFrame(() => this.#draw());
    // Another site's iframe gets no animation frames while it is out of sight.
    else this.#unseen_frame ??= setTimeout(() => this.#draw(), UNSEEN_FRAME_MS);
  }

  /** Resolves once everything that has been asked for is on the canvas. */
  drawn(): Promise<Status> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#send_requests();
      this.redraw();
    });
  }

  #send_requests(): void {
    for (const request of this.view.requests(performance.now() / 1000)) this.#engine.send(request);
  }

  #cancel_frame(): void {
    cancelAnimationFrame(this.#frame_request);
    clearTimeout(this.#unseen_frame);
    [this.#frame_request, this.#unseen_frame] = [0, undefined];
  }

  #draw(): void {
    // Showing the mirror may take the focus from a field, which then asks for a frame at once.
    if (this.#mirror.changing) return;
    this.#cancel_frame();
    const { frame, canvas } = this.host.parts;
    const [width, height] = [frame.clientWidth, frame.clientHeight];
    const moving = width > 0 && height > 0 && this.#paint_screen(width, height);
    this.#send_requests();
    const nodes = this.view.mirror();
    if (nodes) {
      this.#mirror.show(nodes);
      this.#redraw_after(load_letters(JSON.stringify(nodes)));
    }
    // Screen readers choose their voice by it.
    if (frame.lang !== this.language) frame.lang = this.language;
    const status = this.view.status();
    canvas.style.cursor = status.cursor;
    frame.classList.toggle('dark', status.dark);
    if (status.settled) this.host.parts.picture.remove();
    if (status.incomplete) this.#complete();
    if (moving || status.needs_polling) this.redraw();
    // A slow fit has to be found slow even if the engine says nothing.
    clearTimeout(this.#slow_timer);
    if (status.fitting)
      this.#slow_timer = setTimeout(() => (this.#send_requests(), this.redraw()), SLOW_AFTER_MS);
    if (status.settled && !status.reading && (!moving || status.needs_polling))
      for (const waiter of this.#waiting.splice(0)) waiter.resolve(status);
    // Last, because a listener may do anything, even remove the element.
    for (const { type, detail } of this.view.events()) {
      if (type.startsWith('request-')) void this.#serve(type.slice('request-'.length), detail);
      else this.host.on_event(type, detail);
    }
  }

  async #serve(service: string, detail: Fields): Promise<void> {
    if (service === 'table') return this.#tables.serve(detail);
    if (service === 'picture') return this.#on_picture?.(detail);
    if (service === 'grade') return this.#grade(detail);
    if (service === 'src') return this.#fetch(detail);
    if (service === 'own_columns') {
      this.view.receive_own_columns(await read_own_columns(detail, this.#stop.signal));
      return this.redraw();
    }
    const answer = await serve(service, detail, this.host);
    if (!this.#stop.signal.aborted) this.view.answer(service, answer);
    this.redraw();
  }

  #grade(detail: Fields): void {
    if (this.#stop.signal.aborted) return;
    this.host.on_grade(this.view, detail);
    // Stored progress may have been put back.
    if (detail.cause === 'start') this.redraw();
  }

  /** Each request ends the one before, and one without a `src` does no more than that. */
  async #fetch({ src, ...choices }: Fields): Promise<void> {
    this.#fetching?.abort();
    const { signal } = (this.#fetching = new AbortController());
    const report = (progress: Fields) => {
      this.view.answer('src', progress);
      this.show(progress);
    };
    const file =
      typeof src === 'string' &&
      (await fetch_table(src, choices, nearest_lang(this.host.element), signal, (name, share) =>
        report({ name, share }),
      ));
    if (signal.aborted) return;
    if (!file) return report({});
    await hand_in(this.runtime.new_intake, file, (table) => {
      if (signal.aborted) return;
      report({});
      this.view.receive_file(table);
      this.show(table);
    });
  }

  #paint_screen(width: number, height: number): boolean {
    const { canvas } = this.host.parts;
    const scaled = Math.max(1, canvas.getBoundingClientRect().width / width);
    const wanted = Math.min(
      devicePixelRatio * (scaled > 1.01 ? scaled : 1),
      Math.sqrt(MOST_PIXELS / (width * height)),
    );
    const ratio = Math.round(wanted * 1024) / 1024;
    return this.#paint(canvas, { width, height, ratio, paper: false });
  }

  #paint(
    canvas: HTMLCanvasElement,
    sheet: Pick<Surroundings, 'width' | 'height' | 'ratio' | 'paper'>,
  ): boolean {
    const { width, height, ratio, paper } = sheet;
    const moving = this.view.frame({
      ...sheet,
      seconds: performance.now() / 1000,
      language: this.language,
      ...this.#page_colours(),
      reduced_motion: paper || this.#reduced_motion.matches,
    });
    const [columns, rows] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== columns || canvas.height !== rows)
      Object.assign(canvas, { width: columns, height: rows });
    const { buffer, byteOffset, byteLength } = this.runtime.shared.pixels();
    if (byteLength > 0)
      canvas
        .getContext('2d')
        ?.putImageData(
          new ImageData(new Uint8ClampedArray(buffer, byteOffset, byteLength), columns),
          0,
          0,
        );
    return moving;
  }
}
