import glue from 'built:engine-glue';
import english from 'built:en-text';
import korean from 'built:ko-text';
import type { TableExports } from '../tables/reading.ts';
import { instantiate } from '../wasm.ts';
import type { WorkerHandle } from '../worker/messages.ts';
import { name_arguments } from './arguments.ts';
import { Background } from './background.ts';
import { estimator_class } from './estimator.ts';
import { composites } from './model_selection.ts';
import { type Fields, type LibraryExports, unwrap } from './native.ts';
import { table_reading } from './read_table.ts';
import { from_native } from './values.ts';

export interface LoadOptions {
  /** The language of messages and steps. English by default. */
  lang?: 'en' | 'ko';
}

/** The object that `load` resolves to: a class or a function for each catalogue entry. */
export async function assemble(
  module: WebAssembly.Module,
  spawn: () => WorkerHandle,
  options: LoadOptions,
): Promise<Fields> {
  const exports = await instantiate<LibraryExports & TableExports>(glue, module);
  const texts = options.lang === 'ko' ? korean : english;
  const library = new exports.Library(texts);
  const runtime = {
    library,
    new_fit: () => new exports.Fit(library),
    background: new Background(spawn, { type: 'start', module, texts }),
  };
  const catalogue = unwrap(library.describe());
  const ml: Fields = {};
  for (const entry of catalogue.estimators) ml[entry.name] = estimator_class(entry, runtime);
  const functions: Record<string, (...args: unknown[]) => unknown> = {};
  for (const entry of catalogue.functions.filter(({ name }) => name)) {
    functions[entry.name] = (...args: unknown[]) =>
      from_native(
        unwrap(library.function({ name: entry.name, ...name_arguments(library, entry, args) })),
      );
    if (!entry.name.startsWith('_')) ml[entry.name] = functions[entry.name];
  }
  Object.assign(
    ml,
    table_reading(exports, library),
    composites({
      say: (key, values) => library.say(key, values),
      call: (name, ...args) => functions[name](...args),
      entry_of: (estimator) =>
        catalogue.estimators.find(({ name }) => estimator instanceof (ml[name] as typeof Object)),
    }),
  );
  return ml;
}
