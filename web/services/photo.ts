// What Photo mode asks of the browser (src/features/photo/photo.cpp).
import type { Source, repaint } from './picture_codec.ts';
import type { Fields } from '../library/native.ts';
import { asset, load_script } from '../runtime/assets.ts';
import type { Caller } from './caller.ts';
import { download, pick_file } from './files.ts';
import { type Original, archive } from '../storage/archive.ts';

/** The id of a built-in picture, or a file's name and reduced copy. */
type Photo = string | { name: string; data: string };

const load = () => load_script<typeof import('./picture_codec.ts')>('photo');

const source_of = async (photo: Photo): Promise<Source> =>
  typeof photo === 'string' ? asset(`photos/${photo}.jpg`) : photo.data;

/** The files that were opened on this page, by their reduced copies. Storage may refuse them. */
const opened = new Map<string, Original>();

const original_of = async (photo: Photo) =>
  typeof photo === 'string'
    ? undefined
    : (opened.get(photo.data) ?? archive.read_original(photo.data).catch(() => undefined));

/** Takes the `dropped` file, or else asks for one. */
export async function pick_photo({ dropped }: Fields): Promise<Fields> {
  const file = (dropped as File | undefined) ?? (await pick_file('image/*'));
  if (!file) return {};
  const { data, full } = await (await load()).reduce(file);
  const original = { data, full, bytes: new Uint8Array(await file.arrayBuffer()) };
  opened.set(data, original);
  await archive.write_original(original).catch(() => undefined);
  return { name: file.name, data };
}

export async function decode_photo({ photo }: Fields): Promise<Fields> {
  const [{ decode }, source] = await Promise.all([load(), source_of(photo as Photo)]);
  return decode(source, (await original_of(photo as Photo))?.full);
}

const savings = new WeakMap<HTMLElement, { name: string; strips: ReturnType<typeof repaint> }>();

/** Starts on a `photo`, or takes the `pixels` of a strip. Answers with the next strip, if any. */
export async function save_photo(detail: Fields, { element }: Caller): Promise<Fields> {
  const photo = detail.photo as Photo | undefined;
  if (photo) {
    const name = typeof photo === 'string' ? photo : photo.name.replace(/\.\w+$/, '');
    const source = (await original_of(photo))?.bytes ?? (await source_of(photo));
    savings.set(element, { name, strips: (await load()).repaint(source) });
  }
  const saving = savings.get(element);
  if (!saving) return {};
  const next = await saving.strips.next(detail.pixels as Int32Array<ArrayBuffer>);
  if (!next.done) return next.value;
  savings.delete(element);
  download(`${saving.name}-clustered.png`, next.value);
  return {};
}

/** Pictures go to `take`, and other files to whoever else listens. */
export function listen_to_photos(
  target: HTMLElement,
  take: (file: File) => void,
  signal: AbortSignal,
): void {
  const listener = (event: DragEvent) => {
    const item = event.dataTransfer?.items[0];
    if (!item?.type.startsWith('image/')) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const file = item.getAsFile();
    if (file) take(file);
  };
  target.addEventListener('dragover', listener, { signal, capture: true });
  target.addEventListener('drop', listener, { signal, capture: true });
}
