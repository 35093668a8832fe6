import { type Fields, error_from } from '../library/native.ts';
import { type MatrixLike, Tensor, from_native, to_native } from '../library/values.ts';
import { load_engine } from './engine_pool.ts';
import type { NativeView, Status } from './native.ts';
import { language_of, load_font, load_language, load_runtime } from './runtime.ts';
import { build_shadow, show_failure } from './shadow.ts';
import { Stage } from './stage.ts';

const END = 2 ** 31 - 1;

// Without a window, as in server-side rendering, the class exists but is never used.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

/** Attributes of HTML itself and of frameworks are not settings. */
function is_setting(name: string): boolean {
  if (
    /^(aria-|on|_|ng-|x-|v-|hx-|item)|[:@]|^(class|page|is|tabindex|contenteditable|accesskey|width|height)$/.test(
      name,
    )
  )
    return false;
  return !(name in Base.prototype);
}

/** `<cluster-playground>`. docs/embedding.md lists its attributes, methods and events. */
export class ClusterPlayground extends Base {
  readonly #parts = build_shadow(this);
  // Parameter names come from the catalogue, so there is no fixed list of attributes to observe.
  readonly #mutations = new MutationObserver((records) => this.#apply(records));
  readonly #nearness = new IntersectionObserver(
    (entries) => this.#on_nearness(entries.at(-1)?.isIntersecting ?? false),
    { rootMargin: '300px' },
  );
  #starting: Promise<Stage> | undefined;
  #stage: Stage | undefined;
  #near = false;
  /** Points that were set before the element had started. */
  #early_points: unknown;

  connectedCallback(): void {
    // A script may have set the property before this class was defined.
    if (Object.hasOwn(this, 'points')) {
      const { points } = this;
      Reflect.deleteProperty(this, 'points');
      this.points = points;
    }
    this.#nearness.observe(this);
  }

  disconnectedCallback(): void {
    // An element that is only being moved is connected again by then.
    setTimeout(() => {
      if (this.isConnected) return;
      this.#nearness.disconnect();
      this.#mutations.disconnect();
      this.#stage?.stop();
      this.#stage = this.#starting = undefined;
    });
  }

  /** Resolves once the picture is drawn. Reading it starts an element that is off screen. */
  get ready(): Promise<void> {
    return this.#act(() => undefined).then(() => undefined);
  }

  get points(): Tensor {
    this.#apply(this.#mutations.takeRecords());
    return this.#stage
      ? (from_native(this.#stage.view.points()) as Tensor)
      : new Tensor(new Float64Array(), [0, 2]);
  }

  set points(points: MatrixLike | string | null) {
    this.#apply(this.#mutations.takeRecords());
    const value = points === undefined ? null : to_native(points);
    if (this.#stage) this.#set({ points: value });
    else this.#early_points = value;
  }

  play(): void {
    this.#act((view) => view.play()).catch(() => undefined);
  }

  pause(): void {
    this.#act((view) => view.pause()).catch(() => undefined);
  }

  async step(): Promise<void> {
    await this.#move(1);
  }

  async back(): Promise<void> {
    await this.#move(-1);
  }

  /** Step 0 is before the first. */
  async seek(step: number): Promise<void> {
    await this.#act((view) => view.seek(Math.max(0, Math.min(step, END))));
  }

  /** Goes to the last step, and resolves to the fitted attributes (`labels_`, ...). */
  async finish(): Promise<Fields> {
    const { problem } = await this.#act((view) => view.seek(END));
    if (problem) throw error_from(problem);
    return from_native(this.#stage?.view.result()) as Fields;
  }

  /** Where a place in the data is drawn, in CSS pixels from the element's top left corner. */
  screen_position(x: number, y = 0): { x: number; y: number } | undefined {
    return this.#stage?.view.screen_position(x, y);
  }

  /** A relative move needs to know the number of steps, so it waits for a fit that is running. */
  async #move(by: number): Promise<void> {
    if (this.#stage) this.#apply(this.#mutations.takeRecords());
    if (this.#stage?.view.status().fitting ?? true) await this.ready;
    await this.#act((view) => view.seek(view.status().step + by));
  }

  async #act(action: (view: NativeView) => void): Promise<Status> {
    const stage = this.#stage ?? (await this.#start());
    this.#apply(this.#mutations.takeRecords());
    action(stage.view);
    return stage.drawn();
  }

  #on_nearness(near: boolean): void {
    this.#near = near;
    this.#stage?.set_visible(near);
    if (near) this.#start().catch(() => undefined);
  }

  #start(): Promise<Stage> {
    return (this.#starting ??= this.#load().catch((error: unknown) => {
      show_failure(this.#parts, language_of(this), error);
      this.#emit('error', { code: 'load_failed', message: String(error) });
      throw error;
    }));
  }

  async #load(): Promise<Stage> {
    const language = language_of(this);
    load_engine('basic').catch(() => undefined);
    const [runtime] = await Promise.all([load_runtime(), load_language(language)]);
    const host = {
      element: this,
      parts: this.#parts,
      on_event: (type: string, detail: Fields) => this.#emit(type, detail),
    };
    const stage = (this.#stage ??= new Stage(runtime, host, language));
    this.#mutations.observe(this, { attributes: true });
    const settings: Fields = Object.fromEntries(
      [...this.attributes].map(({ name, value }) => [name, value]),
    );
    if (this.#early_points !== undefined) settings.points = this.#early_points;
    this.#early_points = undefined;
    this.#set(settings);
    stage.set_visible(this.#near);
    if (!this.isConnected) this.disconnectedCallback();
    return stage;
  }

  #apply(records: MutationRecord[]): void {
    const names = records.map((record) => record.attributeName ?? '');
    if (names.length > 0)
      this.#set(Object.fromEntries(names.map((name) => [name, this.getAttribute(name)])));
  }

  #set(attributes: Fields): void {
    const stage = this.#stage;
    if (!stage) return;
    const settings = Object.entries(attributes).filter(([name]) => is_setting(name));
    stage.view.set_attributes(Object.fromEntries(settings));
    stage.redraw();

    const language = language_of(this);
    const own_letters = settings.some(
      ([, value]) => typeof value === 'string' && /[^\p{ASCII}]/u.test(value),
    );
    if (language === stage.language && !own_letters) return;
    Promise.all([load_language(language), own_letters && load_font('all')]).then(
      () => {
        if (language === language_of(this)) stage.language = language;
        stage.redraw();
      },
      (error: unknown) => this.#emit('error', { code: 'load_failed', message: String(error) }),
    );
  }

  #emit(type: string, detail: Fields): void {
    // An `error` that bubbled would reach the page's `window.onerror`.
    this.dispatchEvent(
      new CustomEvent(type, { detail: from_native(detail), bubbles: type !== 'error' }),
    );
  }
}
