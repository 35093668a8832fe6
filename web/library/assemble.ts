import glue from 'built:engine-glue';
import english from 'built:en-text';
import korean from 'built:ko-text';
import type { TableExports } from '../tables/reading.ts';
import { instantiate } from '../wasm.ts';
import type { WorkerHandle } from '../worker/messages.ts';
import { name_arguments } from './arguments.ts';
import { Background, take_async_options } from './background.ts';
import { choosing } from './choose_k.ts';
import type { Host } from './composites/composite.ts';
import { estimator_class } from './estimator.ts';
import { composite_restorers, composites } from './composites/model_selection.ts';
import { type Call, type Fields, type Fitted, type LibraryExports, unwrap } from './native.ts';
import { error_from } from './native.ts';
import { type TableReading, table_reader } from './table/read_table.ts';
import { Stories } from './steps.ts';
import { RESTORE, type Restorers, from_json } from './stored/stored_model.ts';
import { TablePipeline } from './table/table_pipeline.ts';
import { from_native } from './values.ts';

export interface LoadOptions {
  /** The language of messages and steps. English by default. */
  lang?: 'en' | 'ko';
  /** The most workers that asynchronous calls keep busy. By default, one for each core, up to 8. */
  workers?: number;
}

/** Each worker has an engine of its own. With two, a quick fit does not wait for one slow one. */
const WORKERS = { least: 2, most: 8 };

/** The object that `load` resolves to: a class or a function for each catalogue entry. */
export async function assemble(
  module: WebAssembly.Module,
  { spawn, cores: all_cores }: { spawn: () => WorkerHandle; cores: number },
  options: LoadOptions,
): Promise<Fields> {
  const exports = await instantiate<LibraryExports & TableExports>(glue, module);
  const texts = options.lang === 'ko' ? korean : english;
  const library = new exports.Library(texts);
  const { workers } = options;
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= 64)) {
    const message = library.say('library.error.workers', { value: String(workers) });
    throw error_from({ code: 'invalid_parameter', message });
  }
  const cores = workers ?? Math.min(all_cores, WORKERS.most);
  const calls = workers ?? Math.max(cores, WORKERS.least);
  const background = new Background({ spawn, module, texts, cores, calls });
  const run_fit = (call: Call, watched: boolean) => {
    const fit = new exports.Fit(library);
    try {
      unwrap(fit.start(call, watched));
      return { fit, fitted: unwrap(fit.advance(Infinity)) as Fitted };
    } catch (error) {
      fit.delete();
      throw error;
    }
  };
  const runtime = {
    library,
    run_fit,
    background,
    stories: new Stories(library, run_fit),
  };
  const catalogue = unwrap(library.describe());
  const ml: Fields = {};
  const functions: Record<string, (...args: unknown[]) => unknown> = {};
  for (const entry of catalogue.functions.filter(({ name }) => name)) {
    functions[entry.name] = (...args: unknown[]) =>
      from_native(
        unwrap(library.function({ name: entry.name, ...name_arguments(library, entry, args) })),
      );
    if (!entry.pausable) continue;
    functions[`${entry.name}_async`] = async (...args: unknown[]) => {
      const given = name_arguments(library, entry, args);
      const async_options = take_async_options(given, args);
      return from_native(await background.function({ name: entry.name, ...given }, async_options));
    };
  }
  for (const [name, call] of Object.entries(functions)) if (!name.startsWith('_')) ml[name] = call;
  const host: Host = {
    say: (key, values) => library.say(key, values),
    call: (name, ...args) => functions[name](...args),
    call_async: (name, ...args) => functions[`${name}_async`](...args) as Promise<unknown>,
    cores,
    entry_of: (estimator) =>
      catalogue.estimators.find(({ name }) => estimator instanceof (ml[name] as typeof Object)),
  };
  const restorers: Restorers = composite_restorers(host);
  for (const entry of catalogue.estimators) {
    const Estimator = (ml[entry.name] = estimator_class(entry, runtime));
    restorers.set(entry.name, (saved) => Estimator[RESTORE](saved));
  }
  const read = table_reader(exports, library);
  restorers.set('TablePipeline', (saved) => TablePipeline[RESTORE](host, exports, read, saved));
  const tables: TableReading = {
    read_table: async (file, given) => (await read(file, given)).table,
  };
  return Object.assign(ml, tables, composites(host), {
    ...choosing(host, runtime, catalogue),
    from_json: (text: unknown) => from_json(text, restorers, host.say),
  });
}
