// Real scikit-learn and umap-learn, each in a Python that lives as long as the test file.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { root } from '../../tools/shell.mjs';
import { tool } from '../../tools/toolchain.mjs';

let at_full_speed = false;

/** The benchmark calls this first, to give Python every core and its own choice of kernels. */
export function start_at_full_speed() {
  at_full_speed = true;
}

function environment() {
  if (at_full_speed)
    return { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  // One thread: tests are small, and idle threads spin while other tests want the cores. Numba
  // would take far longer to compile than they take to run.
  return {
    ...process.env,
    OMP_NUM_THREADS: '1',
    OPENBLAS_NUM_THREADS: '1',
    NUMBA_DISABLE_JIT: '1',
  };
}

function start(packages, waiting) {
  const child = spawn(tool(packages, 'python'), [join(root, 'tests/support/reference.py')], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...environment(), PYTHONUTF8: '1' },
  });
  child.unref();
  child.stdin.unref();
  createInterface(child.stdout).on('line', (line) => {
    const reply = JSON.parse(line, (_, value) => (value?.$number ? Number(value.$number) : value));
    const { resolve, reject } = waiting.shift();
    if (waiting.length === 0) child.stdout.unref();
    if (reply.error) reject(new Error(reply.error));
    else resolve(reply.result);
  });
  return child;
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

/** A Python with one of the toolchain's sets of packages, which starts on first use. */
function interpreter(packages) {
  const waiting = [];
  let child;
  return (code, variables = {}) => {
    child ??= start(packages, waiting);
    const indent = /^\n( *)/.exec(code)?.[1] ?? '';
    child.stdout.ref();
    child.stdin.write(
      `${JSON.stringify({ code: code.replaceAll(`\n${indent}`, '\n'), variables }, encode)}\n`,
    );
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  };
}

/** Runs `code` with `np` and the variables in scope, and resolves to its variable `result`. */
export const python = interpreter('reference');
/** The same where `umap` can be imported. */
export const python_with_umap = interpreter('umap');
