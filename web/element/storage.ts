// Where scenes are kept in the browser. Any of it may be refused, or full.
import type { Fields } from '../library/native.ts';
import { once } from './assets.ts';
import type { Summary } from './native.ts';
import { FORMAT, Refusal, type State, from_state, size_of, to_state } from './scene_form.ts';

const NAME = 'cluster-playground';
/** Session storage is written on the page's thread, and has a few megabytes for the whole site. */
const MOST_IN_SESSION = 100_000;
const MOST_LIGHT_SCENES = 10;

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

/** Every scene that was worked on, in any tab. */
export const archive = {
  /** The latest first. */
  async list(): Promise<Entry[]> {
    const all = await transact((entries) => entries.getAll() as IDBRequest<Entry[]>);
    return all.sort((a, b) => b.time - a.time);
  },

  async read(id: string): Promise<Fields> {
    type Kept = { format: number; scene: Fields } | undefined;
    const kept = await transact((_, scenes) => scenes.get(id) as IDBRequest<Kept>);
    if (!kept) throw new Refusal('gone');
    if (kept.format > FORMAT) throw new Refusal('newer');
    return kept.scene;
  },

  write: (entry: Entry, scene: Fields) =>
    transact((entries, scenes) => {
      scenes.put({ format: FORMAT, scene }, entry.id);
      return entries.put(entry, entry.id);
    }),

  remove: (id: string) => transact((entries, scenes) => (scenes.delete(id), entries.delete(id))),

  /** Only the user removes what is precious. */
  async prune(): Promise<void> {
    const light = (await archive.list()).filter((entry) => !entry.precious);
    for (const { id } of light.slice(MOST_LIGHT_SCENES)) await archive.remove(id);
  },
};
