// The scenes of every tab, in IndexedDB. It may be refused, full, or closed at any time.
import type { Fields } from '../library/native.ts';
import type { Numbers } from '../scene/loans.ts';
import type { Summary } from '../runtime/native.ts';
import { FORMAT, Refusal, digest, size_of } from '../scene/scene_form.ts';
import { release } from '../worker/messages.ts';
import { transact } from './database.ts';
import { MOST_IN_SESSION } from './memo.ts';
import { type Cut, cut_pieces, join_pieces } from './pieces.ts';

const MOST_LIGHT_SCENES = 10;
/** How long a picture file is kept without a scene in the archive: embeds and Undo need it too. */
const SPARE_ORIGINAL_MS = 24 * 3600 * 1000;

/** What lists a scene in the archive, without its bulk. */
export interface Entry extends Summary {
  id: string;
  time: number;
  /** Whether it holds more than settings: points, a table, labels. */
  precious: boolean;
  /** These two are missing from the first release's. `name` is that of its table or picture. */
  mode?: string;
  name?: string;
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
    const pieces = parts.slice(2) as unknown as Numbers[];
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
    const cuts: Cut[] = [];
    const outline = there ? undefined : cut_pieces(points, cuts);
    const rest = cuts.map((cut, index) => (scenes: IDBObjectStore) => {
      const piece = cut();
      const request = scenes.put(piece, piece_key(id, index));
      release(piece);
      return request;
    });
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

  /** Removes a scene, and resolves to what puts it back, with its picture, from memory. */
  async take_out(entry: Entry): Promise<() => Promise<void>> {
    const { photo, ...rest } = await archive.read(entry.id).catch((): Fields => ({}));
    const original = await archive.read_original((photo as Partial<Original>)?.data ?? '');
    await archive.remove(entry.id);
    return async () => {
      if (original) await archive.write_original(original);
      await archive.write(entry, photo ? { photo } : {}, rest);
    };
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
