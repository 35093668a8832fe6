// Where scenes are kept in the browser. Any of it may be refused, or full.
import type { Fields } from '../library/native.ts';
import { once } from './assets.ts';
import type { Summary } from './native.ts';
import {
  FORMAT,
  Refusal,
  type State,
  digest,
  from_state,
  size_of,
  to_state,
} from './scene_form.ts';

const NAME = 'cluster-playground';
/** Session storage is written on the page's thread, and has a few megabytes for the whole site. */
const MOST_IN_SESSION = 100_000;
const MOST_LIGHT_SCENES = 10;
/** How long a picture file is kept without a scene in the archive: embeds and Undo need it too. */
const SPARE_ORIGINAL_MS = 24 * 3600 * 1000;

/** What a tab remembers across reloads. */
export interface Memo {
  scene?: Fields;
  /** Its id in the archive. */
  id?: string;
  /** Whether no other tab writes under that id. */
  owned?: boolean;
  /** Whether the archive may lack it. */
  behind?: boolean;
}

export function read_memo(key: string): Memo {
  try {
    const { scene, ...rest } = JSON.parse(sessionStorage.getItem(`${NAME} ${key}`) ?? '{}') as {
      scene?: State;
    };
    return { ...rest, scene: scene && from_state(scene) };
  } catch {
    return {};
  }
}

/** Whether its scene was kept. If that does not fit, the rest is kept without it. */
export function write_memo(key: string, { scene, ...rest }: Memo): boolean {
  const state = scene && size_of(scene) <= MOST_IN_SESSION ? to_state(scene) : undefined;
  try {
    sessionStorage.removeItem(`${NAME} ${key}`);
    if (state || rest.id)
      sessionStorage.setItem(`${NAME} ${key}`, JSON.stringify({ ...rest, scene: state }));
    return state !== undefined;
  } catch {
    return state !== undefined && write_memo(key, rest);
  }
}

/** What lists a scene in the archive, without its bulk. */
export interface Entry extends Summary {
  id: string;
  time: number;
  /** Whether it holds more than settings: points, a table, labels. */
  precious: boolean;
  /** The `original_id` of the user's picture, if it has one. */
  photo?: string;
}

/** A picture file, with its width and height, and the `data` of the copy that scenes hold. */
export interface Original {
  data: string;
  full: number[];
  bytes: Uint8Array<ArrayBuffer>;
}

const original_id = (data: string) => `${data.length} ${digest(data)}`;
/** Pictures lie among the scenes, under `[id, time]`. These are the keys of one, or of all. */
const original_keys = (id?: string) =>
  id ? IDBKeyRange.bound([id], [id, Infinity]) : IDBKeyRange.lowerBound([]);

/** Removes the pictures that no scene has, if they are old or have this `id`. */
async function drop_originals(id?: string): Promise<void> {
  const used = (await archive.list()).map((entry) => entry.photo);
  const keys = await transact((_, scenes) => scenes.getAllKeys(original_keys()));
  for (const key of keys as [string, number][]) {
    if (!used.includes(key[0]) && (key[0] === id || key[1] < Date.now() - SPARE_ORIGINAL_MS))
      await transact((_, scenes) => scenes.delete(key));
  }
}

/** Resolves to the result of `work`'s request, once everything is written. */
async function transact<T>(
  work: (entries: IDBObjectStore, scenes: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const database = await once('archive', () => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => {
      for (const store of ['entries', 'scenes']) opening.result.createObjectStore(store);
    };
    return new Promise<IDBDatabase>((resolve, reject) => {
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(new Error(String(opening.error)));
    });
  });
  const transaction = database.transaction(['entries', 'scenes'], 'readwrite');
  const request = work(transaction.objectStore('entries'), transaction.objectStore('scenes'));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(new Error(String(transaction.error)));
  });
}

/** What follows a scene's id in the key of its points. It sorts before any longer id. */
const POINTS = ' points';
const parts_of = (id: string) => IDBKeyRange.bound(id, id + POINTS);
/** The points that were last written whole, and their scene's id. */
let archived = new WeakMap<Fields, string>();

/** Every scene that was worked on, in any tab. */
export const archive = {
  /** The latest first. */
  async list(): Promise<Entry[]> {
    const all = await transact((entries) => entries.getAll() as IDBRequest<Entry[]>);
    return all.sort((a, b) => b.time - a.time);
  },

  async read(id: string): Promise<Fields> {
    type Kept = { format: number; scene: Fields };
    const parts = await transact((_, scenes) => scenes.getAll(parts_of(id)) as IDBRequest<Kept[]>);
    if (parts.length === 0) throw new Refusal('gone');
    if (parts[0].format > FORMAT) throw new Refusal('newer');
    return { ...parts[0].scene, ...parts[1]?.scene };
  },

  /** Many points have a record of their own, which is written only when `points` is a new object. */
  async write(entry: Entry, settings: Fields, points: Fields): Promise<void> {
    const { id } = entry;
    const data = (settings.photo as Partial<Original> | undefined)?.data;
    const apart = size_of(points) > MOST_IN_SESSION;
    const there = archived.get(points) === id;
    if (!there) archived = new WeakMap();
    const known = archived;
    const found = await transact((entries, scenes) => {
      entries.put({ ...entry, photo: data && original_id(data) }, id);
      scenes.put({ format: FORMAT, scene: apart ? settings : { ...settings, ...points } }, id);
      if (!apart) scenes.delete(id + POINTS);
      else if (!there) scenes.put({ format: FORMAT, scene: points }, id + POINTS);
      return scenes.count(id + POINTS);
    });
    if (found > 0) known.set(points, id);
    // Another tab has removed the scene meanwhile.
    else if (known.delete(points) && known === archived)
      await archive.write(entry, settings, points);
  },

  async remove(id: string): Promise<void> {
    const entry = await transact((entries) => entries.get(id) as IDBRequest<Entry | undefined>);
    await transact((entries, scenes) => (scenes.delete(parts_of(id)), entries.delete(id)));
    await drop_originals(entry?.photo);
  },

  async read_original(data: string): Promise<Original | undefined> {
    const keys = original_keys(original_id(data));
    const kept = await transact((_, all) => all.get(keys) as IDBRequest<Original | undefined>);
    return kept?.data === data ? kept : undefined;
  },

  async write_original(original: Original): Promise<void> {
    const id = original_id(original.data);
    await drop_originals();
    await transact(
      (_, all) => (all.delete(original_keys(id)), all.put(original, [id, Date.now()])),
    );
  },

  /** Only the user removes what is precious. */
  async prune(): Promise<void> {
    const light = (await archive.list()).filter((entry) => !entry.precious);
    for (const { id } of light.slice(MOST_LIGHT_SCENES)) await archive.remove(id);
  },
};
