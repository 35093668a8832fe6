// The reference's entries for what the engine declares.
import { accepted, default_of, doc_of, forms_of, help_of, methods_of } from '../catalogue.mjs';
import { blocks, code, fitted, link, listing, table } from './markdown.mjs';

/** @import { CallEntry, Catalogue, EstimatorEntry, ParameterEntry } from '../../web/library/native.ts' */

/** @param {ParameterEntry} parameter */
function range_of({ range: { low, high, open_low, open_high } }) {
  if (low === null && high === null) return '';
  return `${open_low ? '(' : '['}${low ?? '−∞'}, ${high ?? '∞'}${open_high ? ')' : ']'}`;
}

/**
 * @param {string} heading
 * @param {ParameterEntry[]} parameters
 * @param {string} id their owner's
 */
const parameter_table = (heading, parameters, id) =>
  table(
    [heading, 'Takes', 'Range', 'Default', 'Meaning'],
    parameters.map((parameter) => [
      code(parameter.name),
      accepted(parameter).map(code).join(', '),
      range_of(parameter),
      parameter.required ? 'required' : code(default_of(parameter)),
      help_of(id, parameter.name),
    ]),
  );

/** @param {CallEntry & {more?: string}} call */
function signature({ name, inputs, options, returns, more }) {
  const named = [...options.map((option) => option.name), ...(more ? [`...${more}`] : [])];
  const all = inputs.map((input) => input.name + (input.required ? '' : '?'));
  if (named.length > 0) all.push(`{ ${named.join(', ')} }`);
  return code(`${name}(${all.join(', ')}): ${returns}`);
}

/** @param {EstimatorEntry['row_limits'][number]} limit */
const rows_of = ({ narrow, wide }) => [narrow, wide].map((rows) => rows.toLocaleString('en-GB'));

/** @param {EstimatorEntry['row_limits'][number]} limit */
const condition_of = ({ given }) =>
  Object.entries(given)
    .map(([name, value]) => ` with ${code(`${name}: '${value}'`)}`)
    .join('');

/** @param {string} id */
const playground_name = (id) => id && `In the playground: ${code(id)}.`;

/** @param {EstimatorEntry[]} estimators */
export const row_limit_table = (estimators) =>
  table(
    ['Class', 'Rows of 2 columns', 'Rows of 30 columns'],
    estimators.flatMap(({ name, row_limits }) =>
      row_limits.map((limit) => [link(name) + condition_of(limit), ...rows_of(limit)]),
    ),
  );

/** @param {EstimatorEntry} entry */
export function class_entry(entry) {
  const { name, id, parameters, outputs, row_limits } = entry;
  const methods = methods_of(entry);
  // Methods share options, such as `sample_weight`, which are then listed once.
  const options = new Map(
    methods.flatMap((method) => method.options).map((option) => [JSON.stringify(option), option]),
  );
  return blocks(
    `### ${name}`,
    `${doc_of(name)} ${playground_name(id)}`.trim(),
    parameter_table('Parameter', parameters, id),
    listing('Methods', methods.map(signature)),
    parameter_table('Option of a method', [...options.values()], id),
    fitted(outputs),
    listing(
      'Most rows of 2 columns',
      row_limits.map((limit) => rows_of(limit)[0] + condition_of(limit)),
    ),
  );
}

/** @param {CallEntry & {id: string}} entry */
const function_entry = (entry) =>
  blocks(
    `### ${entry.name}`,
    signature(entry),
    `${doc_of(entry.name)} ${playground_name(entry.id)}`.trim(),
    parameter_table('Argument', [...entry.inputs, ...entry.options], entry.id),
  );

/**
 * Its own entry, and that of its asynchronous form.
 * @param {Catalogue['functions'][number]} entry
 */
export function function_entries(entry) {
  const about = `${link(entry.name)}, [in workers](library.md#in-workers).`;
  return forms_of(entry).map((form) => ({
    name: form.name,
    text:
      form === entry ? function_entry(entry) : blocks(`### ${form.name}`, signature(form), about),
  }));
}
