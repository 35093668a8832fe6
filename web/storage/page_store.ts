// The full page's autosave.
//
// A tab keeps its scene in session storage, which is written at once and so survives a reload, and
// in the archive, which holds any size and outlives the tab. It writes to the archive only under an
// id that it owns, and takes a new one whenever its work would otherwise be overwritten.
import type { Fields } from '../library/native.ts';
import { type Link, SceneStore, type StoreHost } from './scene_store.ts';
import { hold, let_go } from '../scene/loans.ts';
import type { NativeView, Summary } from '../runtime/native.ts';
import { frame_of, scene_of, with_first_view } from '../scene/names.ts';
import { pick, size_of } from '../scene/scene_form.ts';
import { release } from '../worker/messages.ts';
import { type Entry, archive } from './archive.ts';
import { hurry } from './database.ts';
import { page_path, read_memo, write_memo } from './memo.ts';

const LONGEST_SETTING = 200;
/** A little sooner than the scene is saved. */
const COPY_AFTER_MS = 300;

const is_precious = (scene: Fields) =>
  Object.values(scene).some(
    (value) => size_of(value) > (typeof value === 'string' ? LONGEST_SETTING : 0),
  );

function naming({ mode, photo, table }: Fields) {
  const file = (mode === 'photo' ? photo : table) as { name?: string } | undefined;
  return { mode: mode as string | undefined, name: file?.name };
}

/** Whether the points are no longer the same ones, or most of them are gone. */
const supplants = (now: Summary, before: Summary) =>
  now.lineage !== before.lineage || now.rows < before.rows / 2;

export class PageStore extends SceneStore {
  readonly #key = page_path();
  /** The scene on show as it was last saved or opened, and its id in the archive. */
  #last: (Summary & { precious: boolean }) | undefined;
  #id: string | undefined;
  #owned = false;
  /** The last id that this page made. */
  #made: string | undefined;
  /** False while a link, or a new page, is as it was opened: then there is nothing to keep. */
  #worked_on = false;
  /** Whether the archive has yet to be given the latest edit. */
  #behind = false;
  /** How many writes to the archive are under way. */
  #writes = 0;
  /** Whether leaving now would lose something precious. */
  #at_risk = false;
  /** Whether the user has been told that the archive refuses their work. */
  #warned = false;
  /** The fragment that has been acted on. */
  #link = '';
  #copying: ReturnType<typeof setTimeout> | undefined;

  constructor(host: StoreHost) {
    super(host, true);
  }

  /** The archive's id for the scene on show. */
  get id(): string | undefined {
    return this.#id;
  }

  override attach(view: NativeView): AbortSignal {
    const signal = super.attach(view);
    view.set_page();
    // A new view counts its revisions afresh.
    if (this.#last) this.#last.revision = -1;
    const guard = (event: Event) => {
      this.flush();
      if (this.#at_risk) event.preventDefault();
    };
    addEventListener('beforeunload', guard, { signal });
    // These come after the listeners that save.
    for (const type of ['beforeunload', 'pagehide', 'visibilitychange'])
      addEventListener(type, hurry, { signal });
    addEventListener('pageshow', () => this.flush(), { signal });
    return signal;
  }

  protected async prepare_scene({ fragment, attributes, refusal }: Link) {
    // The first release kept it under the whole path.
    const memo = [this.#key, location.pathname].map(read_memo).find(({ id }) => id) ?? {};
    let { scene } = memo;
    if (!scene && memo.id && !attributes)
      scene = await archive.read(memo.id).catch(() => undefined);
    return (authored: Fields) => {
      const frame = { ...pick(this.framed({}), (name) => name === 'theme'), ...frame_of(authored) };
      const starting = !this.#last;
      const had_work = this.#last
        ? this.#worked_on && this.#last.precious
        : memo.id !== undefined && (!scene || is_precious(scene));
      // The page before may have gone before the archive had its last edit.
      if (scene && (starting ? !attributes || memo.behind : !attributes && !refusal)) {
        this.#show(
          { ...frame, ...scene },
          memo.id,
          memo.owned || (!starting && memo.id === this.#made),
        );
        this.#behind = memo.behind === true;
        this.flush();
      } else if (!attributes && (starting || !refusal)) {
        this.#show({ ...frame, ...with_first_view(authored) });
        if (starting && !refusal) this.#mention_earlier_work().catch(() => undefined);
      }
      this.#link = fragment;
      if (attributes) this.#show({ ...frame, ...attributes });
      if (attributes && had_work && !this.#warned) this.notify('share.kept');
      release(scene);
    };
  }

  async #mention_earlier_work(): Promise<void> {
    const any = (await archive.list()).some((entry) => entry.precious);
    if (any && !this.#worked_on) this.notify('share.earlier');
  }

  /** `id` is its id in the archive, if it comes from there. */
  open(scene: Fields, id?: string): void {
    this.flush();
    this.#show(this.framed(scene), id);
    this.#worked_on = true;
    this.#behind = id === undefined && is_precious(scene);
    this.#drop_link();
    this.flush();
  }

  override changed(): void {
    // A reload saves the first edit of a link's scene, but by then has taken the link's address.
    const edited = this.attached && this.view.summary().revision !== this.#last?.revision;
    if (edited && location.hash === this.#link) this.#drop_link();
    super.changed();
    // Writing many names or classes and storing them are each long enough for a task of their own.
    clearTimeout(this.#copying);
    this.#copying = setTimeout(() => this.attached && this.points(), COPY_AFTER_MS);
  }

  override replace(scene: Fields): void {
    this.open(scene);
  }

  #show(attributes: Fields, id?: string, owned = false): void {
    this.load('replace', attributes);
    if (!this.attached) return;
    this.#last = { ...this.view.summary(), precious: is_precious(attributes) };
    this.#id = id;
    this.#owned = owned;
    this.#worked_on = id !== undefined;
    this.#behind = this.#at_risk = false;
  }

  /** Once its scene has been edited, a reload must not open the link again. */
  #drop_link(): void {
    if (location.hash) history.replaceState(history.state, '', location.href.split('#')[0]);
  }

  protected save(leaving: boolean): void {
    if (!this.#last) return;
    const summary = this.view.summary();
    const edited = this.#behind || summary.revision !== this.#last.revision;
    if (!edited && !this.#worked_on) return;
    const [settings, points] = [scene_of(this.view.write('settings')), this.points()];
    const scene = { ...settings, ...points };
    const precious = is_precious(scene);
    if (edited) {
      const lost = this.#last.precious && (!precious || supplants(summary, this.#last));
      if (lost || !this.#owned)
        this.#id = this.#made = crypto.getRandomValues(new Uint32Array(2)).join('-');
      this.#owned = this.#worked_on = true;
      this.#behind = false;
      this.#last = { ...summary, precious };
      // When the address has just changed, its link is yet to be read.
      if (location.hash === this.#link) this.#drop_link();
      void this.#archive(
        { ...this.#last, ...naming(scene), id: String(this.#id), time: Date.now() },
        settings,
        points,
      );
    }
    // A duplicated tab gets a copy of this, so the id is handed on only by a page that is leaving.
    const remembered = write_memo(this.#key, {
      scene,
      id: this.#id,
      owned: leaving && this.#owned,
      behind: this.#writes > 0 || this.#warned,
    });
    if (edited) this.#at_risk = precious && !remembered;
  }

  async #archive(entry: Entry, settings: Fields, points: Fields): Promise<void> {
    ++this.#writes;
    hold(points);
    try {
      await archive.write(entry, settings, points);
      if (this.#writes === 1) this.#at_risk = this.#warned = false;
      archive.prune().catch(() => undefined);
    } catch {
      if (entry.precious && !this.#warned) this.notify('share.error.storage', true);
      this.#at_risk = this.#warned = entry.precious;
      this.#behind ||= entry.id === this.#id;
    }
    let_go(points);
    --this.#writes;
  }
}
