import { type Call, type CallEntry, type NativeLibrary, error_from } from './native.ts';
import { fields_to_native, to_native } from './values.ts';

function is_options(value: unknown): value is object {
  return (
    Object.prototype.toString.call(value) === '[object Object]' && !('shape' in (value as object))
  );
}

/** Names a call's arguments: positional inputs, then one object of options. */
export function name_arguments(
  library: NativeLibrary,
  entry: Pick<CallEntry, 'name' | 'inputs'>,
  args: unknown[],
): Omit<Call, 'name'> {
  const positional = [...args];
  while (positional.length > 0 && positional.at(-1) === undefined) positional.pop();
  const required = entry.inputs.filter((input) => input.required).length;
  const has_options = positional.length > required && is_options(positional.at(-1));
  const options = has_options ? (positional.pop() as object) : {};
  if (positional.length > entry.inputs.length) {
    const values = { owner: entry.name, inputs: entry.inputs.length };
    throw error_from({
      code: 'invalid_parameter',
      message: library.say('error.options_object', values),
    });
  }
  return {
    inputs: Object.fromEntries(
      positional.map((value, i) => [entry.inputs[i].name, to_native(value)]),
    ),
    options: fields_to_native(options),
  };
}
