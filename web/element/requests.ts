// What a view asks of the browser (Desk::request in src/ui/desk.hpp). The page hears none of it.
import type { Fields } from '../library/native.ts';
import type { Labelled } from '../lazy/csv.ts';
import type { Animation } from '../lazy/gif.ts';
import { load_script } from './assets.ts';
import type { Keeper } from './keeper.ts';
import { decode_photo, pick_photo, save_photo } from './photo_requests.ts';
import { language_of } from './runtime.ts';
import { earlier, open_scene, save_scene, share } from './share_requests.ts';

export interface Asker {
  element: HTMLElement;
  keeper: Keeper;
}

/** What it resolves to becomes the view's answer. */
type Service = (detail: Fields, asker: Asker) => Promise<Fields | void> | void;

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves to nothing if the chooser is closed. */
export function pick_file(accept: string): Promise<File | undefined> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

function image_of({ pixels, width }: Fields): ImageData {
  return new ImageData(
    new Uint8ClampedArray((pixels as Int32Array<ArrayBuffer>).buffer),
    Number(width),
  );
}

/** The GIF that each element is making. */
const animations = new WeakMap<HTMLElement, Animation>();

const SERVICES: Record<string, Service> = {
  share,
  save_scene,
  open_scene,
  earlier,
  pick_photo,
  decode_photo,
  save_photo,
  language({ lang }, { element }) {
    element.lang = String(lang);
  },
  lessons: (_, { element }) => location.assign(`lessons/${language_of(element)}/index.html`),
  download({ name, type, content }) {
    const part = typeof content === 'string' ? content : Uint8Array.from(content as Int32Array);
    download(String(name), new Blob([part], { type: String(type) }));
  },
  async png(detail) {
    const image = image_of(detail);
    const canvas = new OffscreenCanvas(image.width, image.height);
    canvas.getContext('2d')?.putImageData(image, 0, 0);
    download(String(detail.name), await canvas.convertToBlob());
  },
  async gif(detail, { element }) {
    const { Animation } = await load_script<typeof import('../lazy/gif.ts')>('gif');
    const animation = (!detail.first && animations.get(element)) || new Animation();
    animations.set(element, animation);
    animation.add(image_of(detail), Number(detail.delay));
    if (!detail.last) return;
    animations.delete(element);
    download(String(detail.name), animation.finish());
  },
  async csv(detail) {
    const { write_csv } = await load_script<typeof import('../lazy/csv.ts')>('csv');
    download(String(detail.name), await write_csv(detail as unknown as Labelled));
  },
  copy: ({ text }) => navigator.clipboard.writeText(String(text)),
  async file({ accept }) {
    const file = await pick_file(String(accept));
    return file && { name: file.name, text: await file.text() };
  },
};

/** Never rejects: a failure is an answer with an `error`. */
export async function serve(service: string, detail: Fields, asker: Asker): Promise<Fields> {
  try {
    return (await SERVICES[service](detail, asker)) ?? {};
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
