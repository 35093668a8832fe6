import {
  type CallEntry,
  type Fields,
  type Given,
  type NativeLibrary,
  error_from,
} from './native.ts';
import { fields_to_native, is_options, is_sparse, to_native } from './values.ts';

/** The engine would see only that these are not numbers. Their fields show what to do. */
function refuse_objects(library: NativeLibrary, name: string, value: unknown): void {
  if (is_sparse(value)) {
    const message = library.say('library.error.sparse', { name });
    throw error_from({ code: 'invalid_data', message });
  }
  if (!Array.isArray(value) || !is_options(value[0])) return;
  const fields = Object.entries(value[0]);
  const numeric = fields.filter(([, cell]) => typeof cell === 'number');
  const cells = (numeric.length > 0 ? numeric : fields)
    .slice(0, 3)
    .map(([key]) => (/^[a-z_]\w*$/i.test(key) ? `row.${key}` : `row[${JSON.stringify(key)}]`));
  const picked = /^[XYZ]/.test(name) ? `[${cells.join(', ')}]` : 'row.label';
  throw error_from({
    code: 'invalid_data',
    message: library.say('library.error.objects', { name, picked }),
  });
}

/** Names a call's arguments: positional inputs, then one object of options, which may name more. */
export function name_arguments(
  library: NativeLibrary,
  entry: Pick<CallEntry, 'name' | 'inputs'>,
  args: unknown[],
): Given {
  const positional = [...args];
  while (positional.length > 0 && positional.at(-1) === undefined) positional.pop();
  const last = positional.at(-1);
  // An object in the place of a required input is that input, mistaken, unless it names it.
  const place = entry.inputs.at(positional.length - 1);
  const has_options = is_options(last) && (!place?.required || place.name in last);
  const options = new Map<string, unknown>(has_options ? Object.entries(last) : []);
  if (has_options) positional.pop();
  if (positional.length > entry.inputs.length) {
    const values = { owner: entry.name, inputs: entry.inputs.length };
    throw error_from({
      code: 'invalid_parameter',
      message: library.say('error.options_object', values),
    });
  }
  const inputs: Fields = {};
  for (const [i, { name }] of entry.inputs.entries()) {
    const value = i < positional.length ? positional[i] : options.get(name);
    if (i >= positional.length) options.delete(name);
    refuse_objects(library, name, value);
    if (value !== undefined) inputs[name] = to_native(value);
  }
  return { inputs, options: fields_to_native(Object.fromEntries(options)) };
}
