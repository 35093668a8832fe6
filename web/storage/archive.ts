// Where scenes are kept in the browser. Any of it may be refused, or full.
import type { Fields } from '../library/native.ts';
import { once } from '../runtime/assets.ts';
import type { Summary } from '../runtime/native.ts';
import { type Piece, cut_pieces, join_pieces } from './pieces.ts';
import {
  FORMAT,
  Refusal,
  type State,
  digest,
  from_state,
  size_of,
  to_state,
} from '../scene/scene_form.ts';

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

/** In their order, the ways to do again at once the transactions that still need the page. */
const uncommitted = new Set<() => void>();

/** Hands the browser all that is yet to be written, because the page may end. */
export function hurry(): void {
  for (const restart of uncommitted) {
    uncommitted.delete(restart);
    restart();
  }
}

/**
 * Resolves to the result of `work`'s request, once everything is written. Each of the `rest`
 * is done in a task of its own, and in the same transaction.
 */
async function transact<T>(
  work: (entries: IDBObjectStore, scenes: IDBObjectStore) => IDBRequest<T>,
  rest: ((scenes: IDBObjectStore) => IDBRequest)[] = [],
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
  return new Promise((resolve, reject) => {
    const begin = (at_once: boolean) => {
      const transaction = database.transaction(['entries', 'scenes'], 'readwrite');
      const scenes = transaction.objectStore('scenes');
      const request = work(transaction.objectStore('entries'), scenes);
      const restart = () => {
        transaction.onabort = null;
        transaction.abort();
        begin(true);
      };
      const go_on = (from: number) => {
        for (let index = from; index < rest.length; index++) {
          const step = rest[index](scenes);
          if (!at_once) return void (step.onsuccess = () => go_on(index + 1));
        }
        uncommitted.delete(restart);
        transaction.commit();
      };
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => {
        uncommitted.delete(restart);
        reject(new Error(String(transaction.error)));
      };
      if (at_once) return go_on(0);
      uncommitted.add(restart);
      request.onsuccess = () => go_on(0);
    };
    // One that waits behind another has to be restarted behind it too.
    begin(document.hidden || rest.length + uncommitted.size === 0);
  });
}

/**
 * What follows a scene's id in the key of its points. It sorts before any longer id. The keys of
 * their pieces go on with a number.
 */
const POINTS = ' points';
const piece_key = (id: string, index: number) => `${id}${POINTS} ${1e6 + index}`;
const parts_of = (id: string, from = '') => IDBKeyRange.bound(id + from, `${id}${POINTS}~`);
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
    const pieces = parts.slice(2) as unknown as Piece[];
    return { ...parts[0].scene, ...(join_pieces(parts[1]?.scene, pieces) as Fields) };
  },

  /** Many points have a record of their own, which is written only when `points` is a new object. */
  async write(entry: Entry, settings: Fields, points: Fields): Promise<void> {
    const { id } = entry;
    const data = (settings.photo as Partial<Original> | undefined)?.data;
    const apart = size_of(points) > MOST_IN_SESSION;
    const there = archived.get(points) === id;
    if (!there) archived = new WeakMap();
    const known = archived;
    const pieces: Piece[] = [];
    const outline = there ? undefined : cut_pieces(points, pieces);
    // An array that is a view would be stored with all of its buffer.
    const rest = pieces.map(
      (piece, index) => (scenes: IDBObjectStore) => scenes.put(piece.slice(), piece_key(id, index)),
    );
    const found = await transact((entries, scenes) => {
      entries.put({ ...entry, photo: data && original_id(data) }, id);
      scenes.put({ format: FORMAT, scene: apart ? settings : { ...settings, ...points } }, id);
      if (!there && apart) scenes.put({ format: FORMAT, scene: outline }, id + POINTS);
      if (!there) scenes.delete(parts_of(id, apart ? `${POINTS} ` : POINTS));
      return scenes.count(id + POINTS);
    }, rest);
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
