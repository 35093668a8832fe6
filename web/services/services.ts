// What a view asks of the browser (UiState::request in src/ui/ui_state.hpp). The page hears none of it.
import type { Fields } from '../library/native.ts';
import type { Labelled } from '../jobs/export_rows.ts';
import type { GifPicture } from '../jobs/gif.ts';
import type { RawText } from '../worker/messages.ts';
import { load_engine } from '../runtime/engine_pool.ts';
import { run_job } from '../runtime/run_job.ts';
import type { Caller } from './caller.ts';
import { download } from './files.ts';
import { homework } from './homework.ts';
import { decode_photo, pick_photo, save_photo } from './photo.ts';
import { language_of } from '../runtime/language.ts';
import { earlier, open_scene, save_scene, share } from './share.ts';

/** What it resolves to becomes the view's answer. */
type Service = (detail: Fields, caller: Caller) => Promise<Fields | void> | void;

/** Each copy of a large file is enough for a task. */
const next_task = () => new Promise((resolve) => setTimeout(resolve));

/** The parts of the GIF that each element is making. */
const animations = new WeakMap<HTMLElement, Blob[]>();

const SERVICES: Record<string, Service> = {
  share,
  homework,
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
  async download({ name, type, content }) {
    await next_task();
    const part = typeof content === 'string' ? content : (content as RawText).utf8;
    download(String(name), new Blob([part], { type: String(type) }));
  },
  async png({ name, pixels, width }) {
    await next_task();
    const bytes = new Uint8ClampedArray((pixels as Int32Array<ArrayBuffer>).buffer);
    const image = new ImageData(bytes, Number(width));
    const canvas = new OffscreenCanvas(image.width, image.height);
    canvas.getContext('2d')?.putImageData(image, 0, 0);
    await next_task();
    download(String(name), await canvas.convertToBlob());
  },
  async gif(detail, { element }) {
    const parts = (!detail.first && animations.get(element)) || [];
    animations.set(element, parts);
    const picture = { ...detail, engine: await load_engine('engine') } as unknown as GifPicture;
    parts.push(await run_job('write_gif_part', picture));
    if (!detail.last) return;
    animations.delete(element);
    download(String(detail.name), new Blob(parts, { type: 'image/gif' }));
  },
  async csv(detail) {
    download(String(detail.name), await run_job('write_csv', detail as unknown as Labelled));
  },
  async xlsx(detail) {
    download(String(detail.name), await run_job('write_xlsx', detail as unknown as Labelled));
  },
  async pipeline({ name, pipeline }) {
    download(String(name), await run_job('write_pipeline', pipeline as object));
  },
  fullscreen({ on }, { element }) {
    if (on) return element.requestFullscreen();
    return element.matches(':fullscreen') ? document.exitFullscreen() : undefined;
  },
  copy: ({ text }) => navigator.clipboard.writeText(String(text)),
};

/** Never rejects: a failure is an answer with an `error`. */
export async function serve(service: string, detail: Fields, caller: Caller): Promise<Fields> {
  try {
    return (await SERVICES[service](detail, caller)) ?? {};
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
