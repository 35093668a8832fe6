// What a view asks of the browser (Desk::request in src/ui/desk.hpp). The page hears none of it.
import type { Fields } from '../library/native.ts';
import type { Keeper } from './keeper.ts';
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

const SERVICES: Record<string, Service> = {
  share,
  save_scene,
  open_scene,
  earlier,
  language({ lang }, { element }) {
    element.lang = String(lang);
  },
  download({ name, type, content }) {
    const part = typeof content === 'string' ? content : Uint8Array.from(content as Int32Array);
    download(String(name), new Blob([part], { type: String(type) }));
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
