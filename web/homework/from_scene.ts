// The Share dialog's package and worksheets. This script loads on first use, and has no state in
// common with the element's, so it is handed what it needs.
import { strToU8 } from 'fflate';
import type { Fields } from '../library/native.ts';
import type { connect_engine } from '../runtime/engine_pool.ts';
import type { Runtime } from '../runtime/start_ui.ts';
import { element_code, escaped } from '../scene/link.ts';
import { to_state } from '../scene/scene_form.ts';
import { PLAYGROUND_FOLDER, SCORM_SCRIPTS, scorm_package } from './scorm_package.ts';
import { ask_unseen } from './unseen_view.ts';
import { SHEET_SIZE, type Worksheet, class_list, worksheets_html } from './worksheet.ts';

const POLL_MS = 50;

export interface Homework {
  attributes: Fields;
  title: string;
  language: 'en' | 'ko';
}

/** What a copy of the element consists of (tools/assets.mjs). */
export interface Kit {
  texts: Record<string, string>;
  assets: string[];
  scripts: string[];
  /** By path, the code that comes before what a script carries. */
  carriers: Record<string, string>;
}

export interface Sources {
  kit: Kit;
  asset(name: string): Promise<Uint8Array<ArrayBuffer>>;
  script_source(name: string): Promise<string>;
}

async function packed_base64(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream('gzip'));
  const reader = new FileReader();
  reader.readAsDataURL(await new Response(stream).blob());
  await new Promise((resolve, reject) =>
    Object.assign(reader, { onload: resolve, onerror: reject }),
  );
  return (reader.result as string).split(',')[1];
}

export async function scorm(homework: Homework, sources: Sources): Promise<Blob> {
  const { attributes, title, language } = homework;
  const files: Record<string, Uint8Array> = {};
  const add = (path: string, text: string) =>
    void (files[`${PLAYGROUND_FOLDER}/${path}`] = strToU8(text));
  const carry = (path: string, cargo: string) => add(path, sources.kit.carriers[path] + cargo);
  for (const [path, text] of Object.entries(sources.kit.texts)) add(path, text);
  for (const name of sources.kit.scripts)
    carry(`lazy/${name}.js`, await sources.script_source(name));
  for (const name of sources.kit.assets)
    carry(`carried/${name}.js`, `"${await packed_base64(await sources.asset(name))}"`);
  files['index.html'] = strToU8(`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<script>self.cluster_playground_files={script:''}</script>${SCORM_SCRIPTS}
${element_code(to_state(attributes))}
</html>
`);
  const zip = scorm_package({ title, pages: [{ path: 'index.html', title }], files }, 0);
  return new Blob([zip], { type: 'application/zip' });
}

async function worksheet(
  { attributes, language }: Homework,
  runtime: Runtime,
  connect: typeof connect_engine,
): Promise<Worksheet> {
  const view = runtime.new_view();
  let replied = () => {};
  const engine = connect({
    receive: (reply) => (view.receive(reply), replied()),
    lost: (failed) => view.engine_lost(failed),
  });
  const exchange = async () => {
    const requests = view.requests(performance.now() / 1000);
    for (const request of requests) engine.send(request);
    const waiting = requests.length > 0 || !view.status().settled;
    if (waiting) await new Promise<void>((resolve) => setTimeout((replied = resolve), POLL_MS));
    return waiting;
  };
  try {
    view.load('replace', attributes);
    const errand = { wanted: 'worksheet', language, ...SHEET_SIZE, exchange } as const;
    return (await ask_unseen(view, errand)) as unknown as Worksheet;
  } finally {
    engine.close();
    view.delete();
  }
}

/** `names` has commas or semicolons between them. */
export async function worksheets(
  homework: Homework,
  names: string,
  runtime: Runtime,
  connect: typeof connect_engine,
): Promise<Blob> {
  const of = (student: string) => ({
    ...homework,
    attributes: { ...homework.attributes, ...(student && { student }) },
  });
  const exercise = {
    language: homework.language,
    worksheet: (student: string) => worksheet(of(student), runtime, connect),
  };
  // A worker ends with its last client, and would start again for each student.
  const holders = [0, 1].map(() => connect({ receive() {}, lost() {} }));
  try {
    const html = await worksheets_html([exercise], class_list(names.split(/[,;\t\n]/)));
    return new Blob([html], { type: 'text/html' });
  } finally {
    for (const holder of holders) holder.close();
  }
}
