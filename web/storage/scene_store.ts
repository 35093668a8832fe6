// Keeps an element's scene safe, and opens links in it.
import type { Fields } from '../library/native.ts';
import { let_go } from '../scene/loans.ts';
import { run_scene_job } from '../runtime/run_job.ts';
import { read_fragment } from '../scene/link.ts';
import type { Loading, NativeView } from '../runtime/native.ts';
import { frame_of, settings_of } from '../scene/names.ts';
import { Refusal, digest, pick, attributes_of } from '../scene/scene_form.ts';
import { type Memo, page_path, read_memo, write_memo } from './memo.ts';

const SAVE_AFTER_MS = 400;
/** How a reader likes a page. These are no edits, and are kept apart from the scene. */
const PREFERENCES = ['lang', 'theme', 'show'];

const key_of = (error: unknown) =>
  `share.error.${error instanceof Refusal ? error.reason : 'not_scene'}`;

export interface StoreHost {
  element: HTMLElement;
  /** Called with whatever has been put in the view. */
  on_loaded(attributes: Fields): void;
}

/** What the page's address asks for. */
export interface Link {
  fragment: string;
  attributes?: Fields;
  refusal?: unknown;
}

export abstract class SceneStore {
  /** Pending while a link is being opened. */
  opening: Promise<void> | undefined;
  /** Between `attach` and `detach`. */
  protected view!: NativeView;
  #running: AbortController | undefined;
  #points: { revision: number; attributes: Fields } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    protected readonly host: StoreHost,
    protected readonly follows_links: boolean,
  ) {}

  /** Resolves to what fills the view, given the attributes that the page's author wrote. */
  async prepare(): Promise<(authored: Fields) => void> {
    const { scene, id } =
      this.follows_links && !this.#running ? read_memo(`${page_path()} preferences`) : ({} as Memo);
    const fragment = location.hash;
    const reloaded = id === String(digest(fragment));
    const link = await this.#read_link();
    // With no scene to stay, a link that cannot be read is a scene whose source has failed.
    const failed = link.refusal !== undefined && !this.#running;
    const { attributes = {}, refusal }: Partial<Link> = failed
      ? { attributes: { src: { problem: { key: key_of(link.refusal), values: {} } } } }
      : link;
    // A link with no more than a language or a theme, as from the lessons, leaves the scene alone.
    const is_scene = Object.keys(attributes).some((name) => name !== 'lang' && name !== 'theme');
    const fill = await this.prepare_scene({
      fragment,
      attributes: is_scene ? attributes : undefined,
      refusal,
    });
    return (authored) => {
      fill(authored);
      const kept = pick(
        scene ?? {},
        (name) => reloaded || !(name === 'show' || name in attributes),
      );
      const { lang, ...rest } = { ...(!is_scene && attributes), ...kept };
      if (typeof lang === 'string') this.host.element.lang = lang;
      if (Object.keys(rest).length > 0) this.load('apply', rest);
      if (refusal) this.complain(refusal);
    };
  }

  protected abstract prepare_scene(
    link: Link,
  ): Promise<(authored: Fields) => void> | ((authored: Fields) => void);
  /** Shows a scene that the user picked. */
  abstract open(scene: Fields): void;
  protected abstract save(leaving: boolean): void;

  attach(view: NativeView): AbortSignal {
    const { signal } = (this.#running = new AbortController());
    this.view = view;
    addEventListener('pagehide', () => this.flush(true), { signal });
    // A phone may end a hidden tab without a word.
    document.addEventListener('visibilitychange', () => this.#timer && this.flush(), { signal });
    if (this.follows_links) addEventListener('hashchange', () => this.#follow(), { signal });
    return signal;
  }

  detach(): void {
    this.flush(true);
    let_go(this.#points?.attributes);
    this.#points = undefined;
    this.#running?.abort();
  }

  get attached(): boolean {
    return this.#running?.signal.aborted === false;
  }

  /** The Scene has changed. */
  changed(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), SAVE_AFTER_MS);
  }

  flush(leaving = false): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.attached) return;
    this.save(leaving);
    if (!this.follows_links) return;
    const settings = { ...this.view.write('settings'), lang: this.host.element.lang };
    const scene = pick(settings, (name, value) => PREFERENCES.includes(name) && value !== '');
    write_memo(`${page_path()} preferences`, { scene, id: String(digest(location.hash)) });
  }

  /** A script has set the state. */
  replace(scene: Fields): void {
    this.load('replace', this.framed(scene));
  }

  complain(error: unknown): void {
    this.notify(key_of(error), true);
  }

  load(how: Loading, attributes: Fields): void {
    if (!this.attached) return;
    const { element } = this.host;
    if (how !== 'apply' && typeof attributes.lang === 'string') element.lang = attributes.lang;
    this.view.load(how, settings_of(attributes, this.view));
    this.host.on_loaded(attributes);
  }

  /** Loads the letters that some texts need. */
  dress(texts: Fields): void {
    this.host.on_loaded(texts);
  }

  /**
   * The attributes of the points, which are written again only if they change. Whoever keeps them
   * has to `hold` their loans.
   */
  protected points(): Fields {
    const revision = this.view.summary().points_revision;
    if (this.#points?.revision !== revision) {
      const attributes = this.view.write('points');
      let_go(this.#points?.attributes);
      this.#points = { revision, attributes };
    }
    return this.#points.attributes;
  }

  protected notify(key: string, error = false): void {
    if (!this.attached) return;
    this.view.notify(key, error);
    this.host.on_loaded({});
  }

  protected framed(scene: Fields): Fields {
    return { ...(this.attached && frame_of(this.view.write('settings'))), ...scene };
  }

  async #read_link(): Promise<Partial<Link>> {
    if (!this.follows_links || location.hash.length < 2) return {};
    const unpack = (packed: string) => run_scene_job('read_packed', packed, packed.length);
    return read_fragment(location.hash.slice(1), unpack).then(
      (attributes) => ({ attributes }),
      (refusal: unknown) => ({ refusal }),
    );
  }

  #follow(): void {
    this.flush();
    const opening = this.prepare().then((fill) => {
      if (this.opening !== opening) return;
      this.opening = undefined;
      if (this.attached) fill(attributes_of(this.host.element));
    });
    this.opening = opening;
  }
}
