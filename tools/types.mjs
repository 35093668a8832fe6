// Writes the package's types: the hand-written parts by tsc, and the catalogue's from its declarations.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dist, root, run } from './shell.mjs';
import { read_texts } from './texts.mjs';

/** @import { CallEntry, Catalogue, EstimatorEntry, ParameterEntry } from '../web/library/native.ts' */

/** In the order of the bits of `takes` (src/core/parameter.hpp). */
const TYPES = [
  'null',
  'boolean',
  'number',
  'number',
  'Numbers',
  'MatrixLike',
  'TensorLike',
  'Labels',
];

/** @param {ParameterEntry} parameter */
function type_of({ types, choices }) {
  return [
    ...new Set([
      ...choices.map((choice) => `'${choice}'`),
      ...TYPES.filter((_, bit) => types & (1 << bit)),
    ]),
  ].join(' | ');
}

/** @param {string | undefined} text */
const comment = (text) => (text ? `/** ${text} */\n` : '');

/**
 * @param {ParameterEntry[]} parameters
 * @param {(name: string) => string | undefined} help
 */
function fields(parameters, help = () => undefined) {
  return parameters
    .map((parameter) => {
      const initial = parameter.required
        ? ''
        : `Default: \`${JSON.stringify(parameter.initial)}\`.`;
      return `${comment([help(parameter.name), initial].join(' ').trim())}${parameter.name}${parameter.required ? '' : '?'}: ${type_of(parameter)};`;
    })
    .join('\n');
}

/**
 * One overload for each number of optional inputs, as the options may follow any of them.
 * @param {CallEntry} call
 * @param {string} [more] a further type of the options
 */
function signatures({ name, inputs, options, returns }, more = '') {
  const required = inputs.filter((input) => input.required).length;
  const optional = options.every((option) => !option.required) ? '?' : '';
  const last =
    options.length > 0 || more ? [`options${optional}: {\n${fields(options)}\n}${more}`] : [];
  return Array.from({ length: inputs.length - required + 1 }, (_, extra) => {
    const positional = inputs
      .slice(0, required + extra)
      .map((input) => `${input.name}: ${type_of(input)}`);
    return `${name}(${[...positional, ...last].join(', ')}): ${returns};`;
  }).join('\n');
}

/**
 * @param {EstimatorEntry} entry
 * @param {Record<string, string>} texts
 */
function estimator_types({ name, id, parameters, fit, outputs, methods, shortcuts }, texts) {
  const help = (/** @type {string} */ parameter) =>
    texts[`${id}.help.${parameter}`] ?? texts[`help.${parameter}`];
  const result_of = (/** @type {string} */ source) =>
    outputs.find((output) => output.name === source)?.type ??
    methods.find((method) => method.name === source)?.returns ??
    'unknown';
  return `export interface ${name}Parameters {\n${fields(parameters, help)}\n}
${comment(texts[`doc.${name}`])}export interface ${name} extends Estimator<${name}Parameters>, Required<${name}Parameters> {
${signatures({ ...fit, returns: 'this' })}
${signatures({ ...fit, name: 'fit_async', returns: 'Promise<this>' }, ' & AsyncOptions')}
${id ? signatures({ ...fit, name: 'steps', returns: 'Generator<Step, void>' }) : ''}
${Object.entries(shortcuts)
  .map(([shortcut, source]) => signatures({ ...fit, name: shortcut, returns: result_of(source) }))
  .join('\n')}
${methods.map((method) => signatures(method.updates ? { ...method, returns: 'this' } : method)).join('\n')}
${outputs.map((output) => `readonly ${output.name}: ${output.type};`).join('\n')}
}`;
}

/** @param {Catalogue} catalogue */
export async function write_types({ estimators, functions }) {
  run(join(root, 'node_modules/.bin/tsc'), ['-p', 'tools/tsconfig.types.json']);
  const texts = read_texts('en');
  const source = `// Generated from the declarations in src/ by tools/types.mjs.
import type { AsyncOptions, Composites, Estimator, Labels, LoadOptions, MatrixLike, Numbers, Step, TableReading, Tensor, TensorLike } from './types/library/types.js';
export type * from './types/library/types.js';

${estimators.map((entry) => estimator_types(entry, texts)).join('\n\n')}

export interface Library extends Composites, TableReading {
${estimators.map(({ name }) => `${comment(texts[`doc.${name}`])}${name}: new (parameters?: ${name}Parameters) => ${name};`).join('\n')}
${functions
  .filter(({ name }) => name && !name.startsWith('_'))
  .map((call) => comment(texts[`doc.${call.name}`]) + signatures(call))
  .join('\n')}
}

export function load(options?: LoadOptions): Promise<Library>;
`;
  const { format } = await import('prettier');
  writeFileSync(
    join(dist, 'library.d.ts'),
    await format(source, { parser: 'typescript', singleQuote: true }),
  );
}
