// Real scikit-learn, in a Python that lives as long as the test file.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { root } from '../../tools/shell.mjs';
import { prefix } from '../../tools/toolchain.mjs';

const waiting = [];
let child;

function start(environment) {
  child = spawn(
    join(prefix('reference'), 'bin', 'python'),
    [join(root, 'tests/support/reference.py')],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
      env: environment,
    },
  );
  child.unref();
  child.stdin.unref();
  child.stdout.unref();
  createInterface(child.stdout).on('line', (line) => {
    const reply = JSON.parse(line, (_, value) => (value?.$number ? Number(value.$number) : value));
    const { resolve, reject } = waiting.shift();
    if (waiting.length === 0) child.stdout.unref();
    if (reply.error) reject(new Error(reply.error));
    else resolve(reply.result);
  });
}

/** The benchmark calls this first, to give scikit-learn every core and its own choice of kernels. */
export function start_at_full_speed() {
  const environment = { ...process.env };
  delete environment.OPENBLAS_CORETYPE;
  delete environment.OPENBLAS_L2_SIZE;
  start(environment);
}

function encode(_, value) {
  const data = ArrayBuffer.isView(value) ? value : value?.data;
  if (!ArrayBuffer.isView(data)) return value;
  return {
    $array: Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString('base64'),
    dtype: data.constructor.name.replace('Array', '').toLowerCase(),
    shape: value.shape ?? [data.length],
  };
}

/** Runs `code` with `np` and the variables in scope, and resolves to its variable `result`. */
export function python(code, variables = {}) {
  // One thread: tests are small, and idle threads spin while other tests want the cores.
  if (!child) start({ ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' });
  const indent = /^\n( *)/.exec(code)?.[1] ?? '';
  child.stdout.ref();
  child.stdin.write(
    `${JSON.stringify({ code: code.replaceAll(`\n${indent}`, '\n'), variables }, encode)}\n`,
  );
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
