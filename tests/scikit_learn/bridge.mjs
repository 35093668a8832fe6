// The library behind a pipe, for adapter.py: a JSON request a line in, a JSON reply a line out.
// It keeps nothing. A model travels as its stored text, so every call also tests `from_json`.
import { createInterface } from 'node:readline';
import { ml } from '../support/library.mjs';

function decode(_, value) {
  if (value?.$number) return Number(value.$number);
  if (value?.$array === undefined) return value;
  const { buffer } = new Uint8Array(Buffer.from(value.$array, 'base64'));
  const data = value.dtype === 'int32' ? new Int32Array(buffer) : new Float64Array(buffer);
  return value.shape.length === 1 ? data : { data, shape: value.shape };
}

function encode(_, value) {
  if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
  const data = value?.tolist ? value.data : value;
  if (!ArrayBuffer.isView(data)) return value;
  return {
    $array: Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString('base64'),
    dtype: data instanceof Int32Array ? 'int32' : 'float64',
    shape: value.shape ?? [data.length],
  };
}

function answer({ name, parameters, stored, method, inputs, options }) {
  if (!method) return { result: ml[name](...inputs, options) };
  const model = (stored ? ml.from_json(stored) : new ml[name]()).set_params(
    stored ? { ...new ml[name]().get_params(), ...parameters } : parameters,
  );
  const known = model.warnings_ ?? [];
  const result = model[method](...inputs, options);
  if (result !== model && !method.startsWith('fit'))
    return { result, warnings: model.warnings_.filter((each) => !known.includes(each)) };
  return {
    result: result === model ? null : result,
    warnings: model.warnings_,
    stored: JSON.stringify(model),
    attributes: Object.fromEntries(Object.entries(model).filter(([key]) => key.endsWith('_'))),
  };
}

for await (const line of createInterface(process.stdin)) {
  let reply;
  try {
    reply = answer(JSON.parse(line, decode));
  } catch (error) {
    reply = { error: error.message, code: error.code };
  }
  process.stdout.write(`${JSON.stringify(reply, encode)}\n`);
}
