// A tag's picture or worksheet in Node, with the element's own two modules and no browser, and all
// else that the command (tools/cli.mjs) has in common with the Share dialog.
import { readFile } from 'node:fs/promises';
import engine_glue from 'built:engine-glue';
import { type Errand, ask_unseen } from '../homework/unseen_view.ts';
import type { Worksheet } from '../homework/worksheet.ts';
import type { Fields } from '../library/native.ts';
import { bytes_of, let_go } from '../scene/loans.ts';
import { start_ui } from '../runtime/start_ui.ts';
import type { StaticPicture } from '../scene/link.ts';
import { settings_of, with_first_view } from '../scene/names.ts';
import { from_text, map } from '../scene/scene_form.ts';
import { choices_of } from '../tables/options.ts';
import { reader_for } from '../tables/readers.ts';
import { instantiate } from '../wasm.ts';
import type { FromWorker } from '../worker/messages.ts';
import type { SessionExports } from '../worker/sessions.ts';

export { PLAYGROUND_FOLDER, SCORM_SCRIPTS, scorm_package } from '../homework/scorm_package.ts';
export { SHEET_SIZE, class_list, worksheets_html } from '../homework/worksheet.ts';
export { picture_code } from '../scene/link.ts';
export { MOST_EXERCISES } from '../scorm/suspend_data.ts';

export interface Figure {
  attributes: Record<string, string>;
  language: 'en' | 'ko';
  width: number;
  height: number;
  /** The bytes of the file that `src` names. */
  read(address: string): Uint8Array<ArrayBuffer>;
}

const file = (name: string) => readFile(new URL(name, import.meta.url));

/** Runs a table worker's script (tools/assets.mjs) on this thread. */
async function read_table(
  module: WebAssembly.Module,
  figure: Figure,
  asked: Fields,
): Promise<Fields> {
  const bytes = figure.read(asked.src as string);
  const path = `lazy/table-${reader_for(bytes.subarray(0, 4))}.js`;
  const { runInThisContext } = await import('node:vm');
  const holder = {
    cluster_playground_files: {} as Record<string, () => { serve(port: MessagePort): () => void }>,
  };
  (runInThisContext(`(self) => { ${String(await file(path))} }`) as (self: unknown) => void)(
    holder,
  );
  const { port1, port2 } = new MessageChannel();
  const stop = holder.cluster_playground_files[path]().serve(port2);
  const choices = { language: figure.language, ...choices_of(asked) };
  return new Promise<Fields>((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<FromWorker>) =>
      data.type === 'table' && resolve(data.answer);
    port1.postMessage({ type: 'start', module });
    port1.postMessage({
      type: 'table',
      job: { file: new Blob([bytes]), name: asked.src, choices, use: true },
    });
  }).finally(stop);
}

/** Each rejects with what the element would say. */
export interface Renderer {
  picture: (figure: Figure) => Promise<StaticPicture>;
  worksheet: (figure: Figure) => Promise<Worksheet>;
}

export async function open_renderer(): Promise<Renderer> {
  const [ui_module, ui_rest, engine_module] = await Promise.all(
    ['ui.wasm', 'ui-rest.wasm', 'engine.wasm'].map(async (name) =>
      WebAssembly.compile(await file(name)),
    ),
  );
  const ui = await start_ui(ui_module, await file('offer.bin'));
  await ui.add_rest(ui_rest);
  const engine = await instantiate<SessionExports>(engine_glue, engine_module);
  const { shared } = ui;
  shared.set_fonts(await file('fonts/all-regular.ttf'), await file('fonts/all-bold.ttf'));
  for (const language of ['en', 'ko']) {
    const parts = await Promise.all(
      ['basic', 'engine'].map((edition) => file(`texts/${language}-${edition}.txt`)),
    );
    shared.add_language(language, parts.join(''));
  }

  async function ask(figure: Figure, wanted: Errand['wanted']): Promise<unknown> {
    const [view, session] = [ui.new_view(), new engine.Session(false)];
    const exchange = () => {
      const requests = view.requests(0);
      for (const { parcel } of requests) {
        session.receive(parcel.map(bytes_of));
        parcel.forEach(let_go);
      }
      while (session.busy()) {
        const reply = session.work(1000);
        if (reply) view.receive(reply);
      }
      return requests.length > 0;
    };
    try {
      const attributes = map(figure.attributes, (text) => from_text(text as string));
      view.load('replace', settings_of({ ...with_first_view(attributes), autoplay: null }, view));
      if (attributes.mode === 'photo') view.answer('picture.wanted', {});
      return await ask_unseen(view, {
        ...figure,
        wanted,
        exchange,
        read_table: (asked) => read_table(engine_module, figure, asked),
      });
    } finally {
      view.delete();
      session.delete();
    }
  }

  return {
    picture: (figure) => ask(figure, 'picture') as Promise<StaticPicture>,
    worksheet: (figure) => ask(figure, 'worksheet') as Promise<Worksheet>,
  };
}
