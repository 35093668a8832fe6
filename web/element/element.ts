import { type Fields, error_from } from '../library/native.ts';
import { type MatrixLike, Tensor, from_native, to_native } from '../library/values.ts';
import { prepare_engine } from '../runtime/engine_pool.ts';
import type { NativeView, SourceFile, Status } from '../runtime/native.ts';
import { language_of } from '../runtime/language.ts';
import { load_language, load_rest, load_runtime } from '../runtime/ui_module.ts';
import { scene_of, settings_of, with_first_view } from '../scene/names.ts';
import {
  FORMAT,
  type State,
  attributes_of,
  from_state,
  from_text,
  map,
  to_state,
} from '../scene/scene_form.ts';
import { EmbedStore } from '../storage/embed_store.ts';
import { PageStore } from '../storage/page_store.ts';
import type { SceneStore } from '../storage/scene_store.ts';
import { type Grade, Grading } from './grading.ts';
import { LAST_STEP, LiveView, removed } from './live_view.ts';
import { Parked } from './parked.ts';
import { Printing } from './printing.ts';
import { build_shadow, set_height, show_failure } from './shadow.ts';

/** After a failed start. Past the last, it waits to be scrolled to, used, or back online. */
const RETRY_AFTER_MS = [1000, 3000, 10_000];
/** An exercise that has not answered `check()` in this many frames at rest cannot be set. */
const MOST_FRAMES_TO_GRADE = 10;
const PROPERTIES = ['points', 'selection', 'state', 'progress'];

// Without a window, as in server-side rendering, the class exists but is never used.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

/** idle → starting → running. A failed start, or removal from the page, leads back to idle. */
type Life =
  | { phase: 'idle'; parked: Parked; failures: number }
  | { phase: 'starting'; parked: Parked; started: Promise<LiveView> }
  | { phase: 'running'; live: LiveView };

/** `<cluster-playground>`. docs/embedding.md lists its attributes, methods and events. */
export class ClusterPlayground extends Base {
  /** Only this one takes effect before the element starts. */
  static readonly observedAttributes = ['height'];
  readonly #parts = build_shadow(this);
  // Parameter names come from the catalogue, so there is no fixed list of attributes to observe.
  readonly #mutations = new MutationObserver((records) => this.#apply(records));
  readonly #nearness = new IntersectionObserver(
    (entries) => this.#on_nearness(entries.at(-1)?.isIntersecting ?? false),
    { rootMargin: '300px' },
  );
  readonly #printing = new Printing({
    element: this,
    prepare: () => this.#prepare_to_print(),
    picture: (width, height) => {
      const life = this.#current();
      if (life.phase !== 'running' || life.live.view.status().fitting) return undefined;
      return life.live.picture_for_paper(width, height);
    },
  });
  readonly #grading = new Grading(this);
  readonly #wake = () => void (this.#near && this.#start().catch(() => undefined));
  #life: Life = { phase: 'idle', parked: new Parked(this), failures: 0 };
  #near = false;
  /** Made at the first start, when the attributes are known, and kept across removals. */
  #store!: SceneStore;

  connectedCallback(): void {
    // A script may have set these before this class was defined.
    for (const name of Object.keys(this).filter((key) => PROPERTIES.includes(key))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    // Pandoc gives this role to any tag whose `src` it embeds. It would hide every control.
    if (this.matches('[role=img]:not([aria-label], [aria-labelledby])')) this.role = null;
    this.#nearness.observe(this);
    this.#printing.connect();
    addEventListener('online', this.#wake);
  }

  attributeChangedCallback(): void {
    set_height(this, this.getAttribute('height'));
  }

  disconnectedCallback(): void {
    // An element that is only being moved is connected again by then.
    setTimeout(() => this.isConnected || this.#stop());
  }

  /** Resolves once the picture is drawn. Reading it starts an element that is off screen. */
  get ready(): Promise<void> {
    return this.#act().then(() => undefined);
  }

  get points(): Tensor {
    const life = this.#current();
    const points = from_native(
      life.phase === 'running' ? life.live.view.points() : life.parked.attributes().points,
    );
    return points instanceof Tensor ? (points as Tensor) : new Tensor(new Float64Array(), [0, 2]);
  }

  set points(points: MatrixLike | string | null) {
    const life = this.#current();
    const value = points === undefined ? null : to_native(points);
    if (life.phase === 'running') this.#store.load('apply', { points: value });
    else life.parked.set_points(value);
  }

  /** The selected rows of `points`, in ascending order. The event `selection` tells of a change. */
  get selection(): Int32Array {
    return this.#view()?.selection() ?? new Int32Array();
  }

  set selection(rows: ArrayLike<number> | null) {
    const selection = rows?.length ? Float64Array.from(rows) : '';
    if (this.#view()) this.#store.load('apply', { selection });
    else this.#act(() => (this.selection = rows)).catch(() => undefined);
  }

  /** Whether it holds a table or a picture that was opened, pasted or fetched. */
  get from_file(): boolean {
    return this.#view()?.summary().from_file ?? false;
  }

  /** Each point's cluster when the fit has finished, or -1. Null until the present scene has a result. */
  get labels_(): Int32Array | null {
    return this.#view()?.labels(false) ?? null;
  }

  /** The same at the step on show, where a point that has no cluster yet is -2. */
  get step_labels(): Int32Array | null {
    return this.#view()?.labels(true) ?? null;
  }

  /** The name of each column of `points`, unless they have none. */
  get feature_names(): string[] | null {
    return this.#view()?.feature_names() ?? null;
  }

  get source_file(): SourceFile | null {
    return this.#view()?.file() ?? null;
  }

  /** The attributes in effect, less the points. */
  get settings(): State {
    return to_state(this.#view()?.write('in_effect') ?? {});
  }

  /** The scene as JSON (docs/using/sharing.md). Setting it replaces the scene, and can be undone. */
  get state(): State {
    return to_state(this.#scene());
  }

  set state(state: State | string | null) {
    const life = this.#current();
    const holder = life.phase === 'running' ? this.#store : life.parked;
    try {
      holder.replace(
        state === null || state === undefined
          ? with_first_view(attributes_of(this))
          : from_state(state),
      );
    } catch (refusal) {
      holder.complain(refusal);
    }
  }

  /** The same, with typed arrays in place of lists of numbers, which is quick for many points. */
  snapshot(): State {
    return { format: FORMAT, ...map(this.#scene(), from_native) };
  }

  /** How far the exercise has got, as a short text. A page that sets it has to keep it too. */
  get progress(): string {
    return this.#grading.progress;
  }

  set progress(text: string | null) {
    const life = this.#current();
    this.#grading.set_progress(String(text ?? ''), this.#view());
    if (life.phase === 'running') life.live.redraw();
  }

  /** The exercise's grade so far. Unlike `check()`, reading it counts as no attempt. */
  get grade(): Grade | null {
    return this.#grading.so_far(this.#view());
  }

  /** Grades the exercise as it stands. */
  async check(): Promise<Grade> {
    // The second frame shows the progress that the first has put back.
    await this.#act();
    await this.#act();
    const { exercise = 'none' } = this.#view()?.write('settings') ?? {};
    if (exercise === 'none') throw new Error('check() needs the attribute "exercise".');
    const before = this.#grading.checked;
    let status = await this.#act((view) => view.answer('exercise.check', {}));
    for (let frames = 0; frames < MOST_FRAMES_TO_GRADE; frames++) {
      const { checked } = this.#grading;
      if (checked && checked !== before) return checked;
      status = await this.#act();
    }
    throw status.problem
      ? error_from(status.problem)
      : new Error('The exercise cannot be set. The element says why.');
  }

  /** Takes back a reader's edits. */
  async reset(): Promise<void> {
    await this.#act((view) => view.reset());
  }

  /** Puts back a reader's edits from an earlier `state`. `reset()` still leads to the tag's scene. */
  async restore(state: State | string): Promise<void> {
    await this.#act(() => this.#store.open(from_state(state)));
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
    if (Number.isNaN(Number(step))) throw new TypeError(`seek takes a number, not ${step}.`);
    await this.#act((view) => view.seek(Math.max(0, Math.min(Math.round(step), LAST_STEP))));
  }

  /** Goes to the last step, and resolves to the fitted attributes (`labels_`, ...). */
  async finish(): Promise<Fields> {
    const { problem } = await this.#act((view) => view.seek(LAST_STEP));
    if (problem) throw error_from(problem);
    return from_native(this.#view()?.result()) as Fields;
  }

  /** The picture on show, with its legend, notes and sentence, as the text of an SVG file. */
  async svg(): Promise<string> {
    await load_rest();
    await this.#act();
    return (await this.#start()).svg();
  }

  /** Where a place in the data is drawn, in CSS pixels from the element's top left corner. */
  screen_position(x: number, y = 0): { x: number; y: number } | undefined {
    return this.#view()?.screen_position(x, y);
  }

  /** A relative move needs to know the number of steps, so it waits for a fit that is running. */
  async #move(by: number): Promise<void> {
    if (this.#view()?.status().fitting ?? true) await this.ready;
    await this.#act((view) => view.seek(view.status().step + by));
  }

  async #act(action?: (view: NativeView) => void): Promise<Status> {
    const life = this.#current();
    const live = life.phase === 'running' ? life.live : await this.#start();
    // A script may have set attributes meanwhile.
    this.#current();
    while (this.#store.opening) await this.#store.opening;
    if (this.#view() !== live.view) throw removed();
    if (action) {
      live.forget_autoplay();
      action(live.view);
    }
    return live.drawn();
  }

  /** Its life, once the attributes that a script has just set are applied. */
  #current(): Life {
    this.#apply(this.#mutations.takeRecords());
    return this.#life;
  }

  #view(): NativeView | undefined {
    const life = this.#current();
    return life.phase === 'running' ? life.live.view : undefined;
  }

  #scene(): Fields {
    const life = this.#current();
    const attributes =
      life.phase === 'running'
        ? life.live.view.write('state')
        : settings_of(life.parked.attributes());
    return scene_of(attributes);
  }

  #apply(records: MutationRecord[]): void {
    const changes = records
      .map((record) => record.attributeName ?? '')
      .map((name) => [name, from_text(this.getAttribute(name))] as const);
    if (changes.length > 0) this.#store.load('apply', Object.fromEntries(changes));
  }

  #on_nearness(near: boolean): void {
    this.#near = near;
    if (this.#life.phase === 'running') this.#life.live.set_visible(near);
    else this.#wake();
    if (!near) this.#printing.prepare_later();
  }

  async #prepare_to_print(): Promise<void> {
    const life = this.#current();
    if (life.phase === 'running' && life.live.view.status().settled) return;
    await this.ready;
    if (life.phase === 'idle') await (await this.#start()).hold_autoplay();
  }

  async #start(): Promise<LiveView> {
    const life = this.#life;
    if (life.phase !== 'idle') return life.phase === 'running' ? life.live : life.started;
    const { parked, failures } = life;
    const started = this.#load(parked).catch((error: unknown) => {
      if (this.#life.phase === 'running') this.#life.live.stop();
      this.#life = { phase: 'idle', parked, failures: failures + 1 };
      if (failures < RETRY_AFTER_MS.length) setTimeout(this.#wake, RETRY_AFTER_MS[failures]);
      show_failure(this.#parts, language_of(this), error);
      this.#emit('error', { code: 'load_failed', message: String(error) });
      throw error;
    });
    this.#life = { phase: 'starting', parked, started };
    return started;
  }

  async #load(parked: Parked): Promise<LiveView> {
    const language = language_of(this);
    prepare_engine();
    const owner = {
      element: this,
      on_loaded: (loaded: Fields) => {
        if (this.#life.phase === 'running') {
          this.#life.live.show(loaded);
          this.#grading.follow(this.#life.live.view);
        }
        if (!this.#near) this.#printing.prepare_later();
      },
    };
    const store = (this.#store ??= this.hasAttribute('page')
      ? new PageStore(owner)
      : new EmbedStore(owner, this.hasAttribute('linked')));
    const [runtime, fill] = await Promise.all([
      load_runtime(),
      store.prepare(),
      load_language(language),
    ]);
    const on_event = (type: string, detail: Fields) => this.#emit(type, detail);
    const on_grade = (view: NativeView, detail: Fields) => {
      const grade = this.#grading.receive(view, detail);
      if (grade) this.#emit('grade', { ...grade });
    };
    const live = new LiveView(
      runtime,
      { element: this, store, parts: this.#parts, on_event, on_grade },
      language,
    );
    this.#life = { phase: 'running', live };
    this.#parts.failure.remove();
    this.#mutations.observe(this, { attributes: true });
    parked.resume(store, fill);
    live.set_visible(this.#near);
    if (!this.isConnected) this.disconnectedCallback();
    return live;
  }

  #stop(): void {
    this.#near = false;
    this.#nearness.disconnect();
    this.#printing.disconnect();
    removeEventListener('online', this.#wake);
    const life = this.#current();
    if (life.phase !== 'running') return;
    this.#mutations.disconnect();
    this.#life = { phase: 'idle', parked: new Parked(this, life.live.view), failures: 0 };
    life.live.stop();
  }

  #emit(type: string, detail: Fields): void {
    if (type === 'change') this.#store.changed();
    // An `error` that bubbled would reach the page's `window.onerror`.
    this.dispatchEvent(
      new CustomEvent(type, { detail: from_native(detail), bubbles: type !== 'error' }),
    );
  }
}
