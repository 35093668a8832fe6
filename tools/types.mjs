// Writes the package's types: the hand-written parts by tsc, and the catalogue's from its declarations.
import { accepted, default_of, doc_of, help_of } from './catalogue.mjs';
import { forms_of, methods_of, public_functions, read_catalogue } from './catalogue.mjs';
import { write } from './output.mjs';
import { npm_command, run } from './shell.mjs';

/** @import { CallEntry, EstimatorEntry, ParameterEntry } from '../web/library/native.ts' */

/** @param {ParameterEntry} parameter */
const type_of = (parameter) =>
  accepted(parameter)
    .map((name) => (name === 'integer' ? 'number' : name))
    .join(' | ');

/** @param {string | undefined} text */
const comment = (text) => (text ? `/** ${text} */\n` : '');

/**
 * @param {ParameterEntry[]} parameters
 * @param {string} [id] their owner's, if they are to have its help
 */
function fields(parameters, id) {
  return parameters
    .map((parameter) => {
      const { name, required } = parameter;
      const help = id === undefined ? '' : help_of(id, name);
      const initial = required ? '' : `Default: \`${default_of(parameter)}\`.`;
      return `${comment(`${help} ${initial}`.trim())}${name}${required ? '' : '?'}: ${type_of(parameter)};`;
    })
    .join('\n');
}

/**
 * One overload for each number of optional inputs, as the options may follow any of them.
 * @param {CallEntry & {more?: string}} call
 */
function signatures({ name, inputs, options, returns, more }) {
  const required = inputs.findLastIndex((input) => input.required) + 1;
  const optional = options.every((option) => !option.required) ? '?' : '';
  const types = [options.length > 0 && `{\n${fields(options)}\n}`, more].filter(Boolean);
  const last = types.length > 0 ? [`options${optional}: ${types.join(' & ')}`] : [];
  const first = (/** @type {number} */ length) =>
    inputs.slice(0, length).map((input) => `${input.name}: ${type_of(input)}`);
  const lists = Array.from({ length: inputs.length - required + 1 }, (_, extra) => [
    ...first(required + extra),
    ...last,
  ]);
  // Python programs often give a last input that is a number by its name.
  const size = inputs.at(-1);
  if (size && type_of(size) === 'number')
    lists.push([...first(-1), `options: {\n${fields([size, ...options])}\n}`]);
  return lists.map((list) => `${name}(${list.join(', ')}): ${returns};`).join('\n');
}

/** @param {EstimatorEntry} entry */
function estimator_types(entry) {
  const { name, id, parameters, outputs } = entry;
  return `export interface ${name}Parameters {\n${fields(parameters, id)}\n}
${comment(doc_of(name))}export interface ${name} extends Estimator<${name}Parameters>, Required<${name}Parameters> {
${methods_of(entry).map(signatures).join('\n')}
${outputs.map((output) => `readonly ${output.name}: ${output.type};`).join('\n')}
}`;
}

export async function write_types() {
  run(...npm_command('tsc', ['-p', 'tools/tsconfig.types.json']));
  const catalogue = read_catalogue();
  const source = `// Generated from the declarations in src/ by tools/types.mjs.
import type { AsyncOptions, Choosing, Composites, Estimator, Labels, LoadOptions, MatrixLike, MetricParams, ModelReading, Numbers, SparseLike, SparseMatrix, Step, TableReading, Tensor, TensorLike } from './types/library/types.js';
export type * from './types/library/types.js';

${catalogue.estimators.map(estimator_types).join('\n\n')}

export interface Library extends Choosing, Composites, ModelReading, TableReading {
${catalogue.estimators.map(({ name }) => `${comment(doc_of(name))}${name}: new (parameters?: ${name}Parameters) => ${name};`).join('\n')}
${public_functions(catalogue)
  .map((call) => comment(doc_of(call.name)) + forms_of(call).map(signatures).join('\n'))
  .join('\n')}
}

export function load(options?: LoadOptions): Promise<Library>;
`;
  const { format } = await import('prettier');
  write('library.d.ts', await format(source, { parser: 'typescript', singleQuote: true }));
}
