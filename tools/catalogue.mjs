// Reads the engine's declarations, for the generated types and the generated reference.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dist } from './shell.mjs';
import { read_texts } from './texts.mjs';

/** @import { CallEntry, Catalogue, EstimatorEntry, ParameterEntry } from '../web/library/native.ts' */

const texts = read_texts('en');

/** In the order of the bits of `takes` (src/core/parameter.hpp and validate.hpp). */
const TYPES = [
  'null',
  'boolean',
  'integer',
  'number',
  'Numbers',
  'MatrixLike',
  'TensorLike',
  'Labels',
  'SparseLike',
  'MetricParams',
];

/** @returns {Catalogue} that of the last build */
export const read_catalogue = () => JSON.parse(readFileSync(join(dist, 'catalogue.json'), 'utf8'));

/** @param {Catalogue} catalogue */
export const public_functions = ({ functions }) =>
  functions.filter(({ name }) => name && !name.startsWith('_'));

/**
 * A function, and its asynchronous form if it has one. `more` is a further type of the options.
 * @param {Catalogue['functions'][number]} call
 * @returns {(CallEntry & {more?: string})[]}
 */
export function forms_of(call) {
  const { name, returns, pausable } = call;
  const later = { name: `${name}_async`, returns: `Promise<${returns}>`, more: 'AsyncOptions' };
  return pausable ? [call, { ...call, ...later }] : [call];
}

/**
 * What it accepts, as TypeScript has it but for `integer`.
 * @param {ParameterEntry} parameter
 */
export function accepted({ types, choices }) {
  const names = TYPES.filter((_, bit) => types & (1 << bit));
  return [
    ...choices.map((choice) => `'${choice}'`),
    ...names.filter((name) => name !== 'integer' || !names.includes('number')),
  ];
}

/**
 * Its default, as code.
 * @param {ParameterEntry} parameter
 */
export const default_of = ({ initial }) =>
  JSON.stringify(initial).replaceAll('"', "'").replaceAll(',', ', ');

/** @param {string} name of a class or a function */
export const doc_of = (name) => texts[`doc.${name}`];

/**
 * @param {string} id its owner's name in the playground
 * @param {string} name
 * @returns {string}
 */
export const help_of = (id, name) => texts[`${id}.help.${name}`] ?? texts[`help.${name}`] ?? '';

/**
 * Every method of its JavaScript class. `more` is a further type of the options.
 * @param {EstimatorEntry} entry
 * @returns {(CallEntry & {more?: string})[]}
 */
export function methods_of({ id, fit, outputs, methods, shortcuts }) {
  const result_of = (/** @type {string} */ source) =>
    outputs.find((output) => output.name === source)?.type ??
    methods.find((method) => method.name === source)?.returns ??
    'unknown';
  return [
    { ...fit, returns: 'this' },
    { ...fit, name: 'fit_async', returns: 'Promise<this>', more: 'AsyncOptions' },
    ...(id ? [{ ...fit, name: 'steps', returns: 'Generator<Step, void>' }] : []),
    ...Object.entries(shortcuts).map(([name, from]) => ({
      ...fit,
      name,
      returns: result_of(from),
    })),
    ...methods.map((method) => (method.updates ? { ...method, returns: 'this' } : method)),
  ];
}
