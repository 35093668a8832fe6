// What the Share and Scenes dialogs ask of the browser (src/features/sharing/sharing.cpp).
import type { Fields } from '../library/native.ts';
import { carried_text } from '../runtime/assets.ts';
import { run_scene_job } from '../runtime/run_job.ts';
import { LONGEST_LINK, type StaticPicture } from '../scene/link.ts';
import { PageStore } from '../storage/page_store.ts';
import type { Caller } from './caller.ts';
import { download, pick_file } from './files.ts';
import { language_of } from '../runtime/language.ts';
import { scene_of } from '../scene/names.ts';
import { Refusal, size_of, total } from '../scene/scene_form.ts';
import { type Entry, archive } from '../storage/archive.ts';
import { release } from '../worker/messages.ts';

const LARGEST_FILE = 200_000_000;
const SAMPLED_NUMBERS = 1000;
/** Mail and chat programs cut or wrap links from about this length. */
const LONG_LINK = 8000;
const OWN_SCRIPT = /\/cluster-playground(\.classic|\.whole)?\.js([?#]|$)/;

/** The full playground that goes with this element, unless a bundler or `inline` has parted them. */
function playground_address(element: HTMLElement): URL | undefined {
  const inlined = carried_text('script');
  if (element.hasAttribute('page') && inlined === undefined)
    return new URL(location.href.split('#')[0]);
  const script = inlined ?? [...document.scripts].find(({ src }) => OWN_SCRIPT.test(src))?.src;
  return script ? new URL('index.html', script) : undefined;
}

async function share_text(
  { kind, attributes: given, height, picture }: Fields,
  { element }: Caller,
) {
  const size = size_of(given);
  if (given === null || size > LONGEST_LINK) throw new Refusal('too_large');
  const attributes = { ...(given as Fields), ...(element.lang && { lang: element.lang }) };
  const site = playground_address(element);
  const is_tag = kind === 'tag' || kind === 'jsx';
  if (!site && !is_tag) return { text: '', note: 'share.no_site' };
  const file = is_tag
    ? 'cluster-playground.js'
    : kind === 'link' && !('controls' in attributes || 'exercise' in attributes)
      ? ''
      : 'embed.html';
  const address = site ? new URL(file, site).href : file;
  const shared = {
    attributes,
    kind: String(kind),
    address,
    height: Number(height),
    picture: picture as StaticPicture | null,
  };
  const { text, link_length } = await run_scene_job('write_share', shared, size);
  if (!site) return { text, note: 'share.no_script' };
  const local = /^(localhost|127\.0\.0\.1|\[::1\]|)$/.test(site.hostname);
  const notes = [
    link_length > LONG_LINK && 'share.long',
    local && 'share.local',
    is_tag && 'share.classic',
  ];
  return { text, note: notes.filter(Boolean).join(' ') };
}

/** Answers come in the order of their questions. */
let sharing: Promise<unknown> = Promise.resolve();

export function share(detail: Fields, caller: Caller): Promise<Fields> {
  const answer = sharing
    .then(() => share_text(detail, caller))
    .catch(() => ({ text: '', note: 'share.error.too_large' }));
  sharing = answer;
  return answer;
}

/** About how many bytes it takes as JSON, going by a sample of its numbers. */
function written_size(part: string | ArrayLike<number>): number {
  if (typeof part === 'string' || part instanceof Uint8Array) return part.length;
  const at = (k: number) => part[Math.floor((k * part.length) / SAMPLED_NUMBERS)];
  const sample = Array.from({ length: SAMPLED_NUMBERS }, (_, k) => at(k));
  return (part.length * sample.join().length) / SAMPLED_NUMBERS;
}

/** No file is written that could not be opened again. */
export async function save_scene(detail: Fields): Promise<Fields> {
  const attributes = scene_of(detail.attributes as Fields);
  // The margin is for a sample that is a little long.
  const file =
    total(attributes, written_size) <= 1.1 * LARGEST_FILE &&
    (await run_scene_job('write_scene', attributes, size_of(attributes)));
  release(attributes);
  if (!file || file.size > LARGEST_FILE) return { limit: LARGEST_FILE / 1e6 };
  download(`${String(attributes.algorithm)}.scene.json`, file);
  return {};
}

/** From a file, from the archive if there is an `id`, or else a `blank` one. */
export async function open_scene({ id, blank }: Fields, { store }: Caller): Promise<Fields> {
  try {
    if (blank) {
      store.open({});
    } else if (typeof id === 'string' && store instanceof PageStore) {
      const scene = await archive.read(id);
      store.open(scene, id);
      release(scene);
    } else {
      const file = await pick_file('.json,application/json');
      if (!file) return {};
      if (file.size > LARGEST_FILE) throw new Refusal('not_scene');
      store.open(scene_of(await run_scene_job('read_scene', file, file.size)));
    }
  } catch (error) {
    store.complain(error);
  }
  return { done: true };
}

/** The scenes that were removed on this page, the latest last. */
const removed: { entry: Entry; put_back: () => Promise<void> }[] = [];

/** Lists the archive, after taking out the scene to `remove`, or putting one back to `undo`. */
export async function earlier(
  { remove, undo }: Fields,
  { element, store }: Caller,
): Promise<Fields> {
  store.flush();
  const entry = (await archive.list()).find(({ id }) => id === remove);
  if (entry) removed.push({ entry, put_back: await archive.take_out(entry) });
  const last = removed.at(-1);
  if (undo && last) await last.put_back().then(() => last === removed.at(-1) && removed.pop());
  const own = store instanceof PageStore ? store.id : undefined;
  const clock = new Intl.DateTimeFormat(language_of(element) === 'ko' ? 'ko' : 'en-GB', {
    dateStyle: 'short',
    timeStyle: 'short',
    hour12: false,
  });
  const entries = (await archive.list())
    .filter(({ id }) => id !== own)
    .map((entry) => ({ ...entry, time: clock.format(entry.time) }));
  return { entries, removed: removed.at(-1)?.entry };
}
