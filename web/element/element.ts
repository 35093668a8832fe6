import { type Fields, error_from } from '../library/native.ts';
import { type MatrixLike, Tensor, from_native, to_native } from '../library/values.ts';
import { load_engine } from '../runtime/engine_pool.ts';
import { EmbedStore, type SceneStore, attributes_of } from '../storage/scene_store.ts';
import type { NativeView, Status } from '../runtime/native.ts';
import { PageStore } from '../storage/page_store.ts';
import { language_of, load_language, load_runtime } from '../runtime/ui_module.ts';
import {
  type State,
  frame_of,
  from_state,
  from_text,
  pick,
  scene_of,
  settings_of,
  to_state,
} from '../scene/scene_form.ts';
import { build_shadow, show_failure } from './shadow.ts';
import { LiveView } from './live_view.ts';

const END = 2 ** 31 - 1;

// Without a window, as in server-side rendering, the class exists but is never used.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

/** What an element that is not running will start from. */
interface Parked {
  /** Its attributes at the time. Those that have changed since are applied on top. */
  attributes: Fields;
  authored: Fields;
  /** What it showed, if it has run. */
  shown?: Fields;
  edited?: boolean;
}

function texts_of(element: Element): Fields {
  return Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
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
  #starting: Promise<LiveView> | undefined;
  #live: LiveView | undefined;
  #near = false;
  #store: SceneStore | undefined;
  #parked: Parked | undefined;
  /** Points that were set while it was not running, and why a state was refused then. */
  #early_points: unknown;
  #early_refusal: unknown;

  connectedCallback(): void {
    // A script may have set these before this class was defined.
    for (const name of Object.keys(this).filter((key) => key === 'points' || key === 'state')) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#nearness.observe(this);
  }

  disconnectedCallback(): void {
    // An element that is only being moved is connected again by then.
    setTimeout(() => {
      if (this.isConnected) return;
      this.#nearness.disconnect();
      this.#park();
      this.#mutations.disconnect();
      this.#live?.stop();
      this.#live = this.#starting = undefined;
    });
  }

  /** Resolves once the picture is drawn. Reading it starts an element that is off screen. */
  get ready(): Promise<void> {
    return this.#act(() => undefined).then(() => undefined);
  }

  get points(): Tensor {
    this.#apply(this.#mutations.takeRecords());
    const points = from_native(this.#live ? this.#live.view.points() : this.#waiting().points);
    return points instanceof Tensor ? (points as Tensor) : new Tensor(new Float64Array(), [0, 2]);
  }

  set points(points: MatrixLike | string | null) {
    this.#apply(this.#mutations.takeRecords());
    const value = points === undefined ? null : to_native(points);
    if (this.#live) this.#store?.load('apply', { points: value });
    else this.#early_points = value;
  }

  /** The scene as JSON (docs/using/sharing.md). Setting it replaces the scene, and can be undone. */
  get state(): State {
    this.#apply(this.#mutations.takeRecords());
    return to_state(scene_of(this.#live?.view.write('exact') ?? settings_of(this.#waiting())));
  }

  set state(state: State | string | null) {
    this.#apply(this.#mutations.takeRecords());
    try {
      const scene = state === null || state === undefined ? attributes_of(this) : from_state(state);
      if (this.#live) {
        this.#store?.replace(scene);
        return;
      }
      const authored = { ...frame_of(attributes_of(this)), ...scene };
      this.#parked = { attributes: texts_of(this), authored };
      this.#early_points = this.#early_refusal = undefined;
    } catch (refusal) {
      if (this.#live) this.#store?.complain(refusal);
      else this.#early_refusal = refusal;
    }
  }

  /** Takes back a reader's edits. */
  async reset(): Promise<void> {
    await this.#act((view) => view.reset());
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
    await this.#act((view) => view.seek(Math.max(0, Math.min(Math.round(step), END))));
  }

  /** Goes to the last step, and resolves to the fitted attributes (`labels_`, ...). */
  async finish(): Promise<Fields> {
    const { problem } = await this.#act((view) => view.seek(END));
    if (problem) throw error_from(problem);
    return from_native(this.#live?.view.result()) as Fields;
  }

  /** Where a place in the data is drawn, in CSS pixels from the element's top left corner. */
  screen_position(x: number, y = 0): { x: number; y: number } | undefined {
    return this.#live?.view.screen_position(x, y);
  }

  /** A relative move needs to know the number of steps, so it waits for a fit that is running. */
  async #move(by: number): Promise<void> {
    if (this.#live) this.#apply(this.#mutations.takeRecords());
    if (this.#live?.view.status().fitting ?? true) await this.ready;
    await this.#act((view) => view.seek(view.status().step + by));
  }

  async #act(action: (view: NativeView) => void): Promise<Status> {
    const live = this.#live ?? (await this.#start());
    // A new `src` has to be on its way before it can be waited for.
    this.#apply(this.#mutations.takeRecords());
    while (this.#store?.opening) await this.#store.opening;
    this.#apply(this.#mutations.takeRecords());
    action(live.view);
    return live.drawn();
  }

  #on_nearness(near: boolean): void {
    this.#near = near;
    this.#live?.set_visible(near);
    if (near) this.#start().catch(() => undefined);
  }

  #start(): Promise<LiveView> {
    return (this.#starting ??= this.#load().catch((error: unknown) => {
      show_failure(this.#parts, language_of(this), error);
      this.#emit('error', { code: 'load_failed', message: String(error) });
      throw error;
    }));
  }

  async #load(): Promise<LiveView> {
    const language = language_of(this);
    load_engine('basic').catch(() => undefined);
    const owner = { element: this, on_loaded: (attributes: Fields) => this.#dress(attributes) };
    const store = (this.#store ??= this.hasAttribute('page')
      ? new PageStore(owner)
      : new EmbedStore(owner, this.hasAttribute('linked')));
    const [runtime, fill] = await Promise.all([
      load_runtime(),
      store.prepare(),
      load_language(language),
    ]);
    if (this.#live) return this.#live;
    const host = {
      element: this,
      store,
      parts: this.#parts,
      on_event: (type: string, detail: Fields) => this.#emit(type, detail),
    };
    const live = (this.#live = new LiveView(runtime, host, language));
    this.#mutations.observe(this, { attributes: true });
    store.attach(live.view);
    this.#unpark(store, fill);
    live.set_visible(this.#near);
    if (!this.isConnected) this.disconnectedCallback();
    return live;
  }

  #park(): void {
    if (!this.#live) return;
    this.#apply(this.#mutations.takeRecords());
    const { view } = this.#live;
    const [authored, shown] = [view.write('authored'), view.write('exact')];
    this.#parked = { attributes: texts_of(this), authored, shown, edited: view.summary().edited };
    this.#store?.detach();
  }

  #unpark(store: SceneStore, fill: (authored: Fields) => void): void {
    const parked = this.#parked;
    if (parked?.shown) {
      store.load('replace', parked.authored);
      store.load(parked.edited ? 'restore' : 'resume', parked.shown);
      store.load('apply', this.#changed_since(parked.attributes));
    } else {
      fill(this.#waiting());
    }
    if (this.#early_refusal) store.complain(this.#early_refusal);
    this.#parked = this.#early_points = this.#early_refusal = undefined;
  }

  #changed_since(before: Fields): Fields {
    const changes = pick(
      { ...before, ...texts_of(this) },
      (name) => (before[name] ?? null) !== this.getAttribute(name),
    );
    const points = this.#early_points === undefined ? {} : { points: this.#early_points };
    return { ...this.#values(Object.keys(changes)), ...points };
  }

  /** The attributes of an element that is not running. */
  #waiting(): Fields {
    const { attributes = {}, authored, shown = authored } = this.#parked ?? {};
    const all = { ...shown, ...this.#changed_since(attributes) };
    return pick(all, (_, value) => value !== null);
  }

  #values(names: string[]): Fields {
    return Object.fromEntries(names.map((name) => [name, from_text(this.getAttribute(name))]));
  }

  #apply(records: MutationRecord[]): void {
    const names = records.map((record) => record.attributeName ?? '');
    if (names.length > 0) this.#store?.load('apply', this.#values(names));
  }

  /** Draws what was loaded, with the letters that it needs. */
  #dress(attributes: Fields): void {
    // A file's cells are drawn only in its dialog.
    const drawn = (name: string, part: unknown) =>
      name === 'cells' || ArrayBuffer.isView(part)
        ? 0
        : name === 'names' && Array.isArray(part)
          ? part.join('')
          : part;
    this.#live?.redraw();
    this.#live?.need_letters(JSON.stringify(settings_of(attributes), drawn));
  }

  #emit(type: string, detail: Fields): void {
    if (type === 'change') this.#store?.changed();
    // An `error` that bubbled would reach the page's `window.onerror`.
    this.dispatchEvent(
      new CustomEvent(type, { detail: from_native(detail), bubbles: type !== 'error' }),
    );
  }
}
