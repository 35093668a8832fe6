/** The .npy file of a Float32Array or a Uint8Array. */
export function npy_file(data, shape) {
  const type = data instanceof Float32Array ? '<f4' : '|u1';
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(', ')}), }`;
  // Version 1.0, and the header's length.
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(0x75)}\n`, 'latin1');
  return Buffer.concat([start, new Uint8Array(data.buffer)]);
}
