// Work that needs a process of its own: a peer, which may run for hours or out of memory, and our
// first call, whose memory must not be that of earlier rows.
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { repeat } from './timing.mjs';

export const PATIENCE_MS = 20_000;

const JOBS = {
  async first_call({ id, variables }) {
    let memory;
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
      return instance;
    };
    const { ROWS } = await import('./rows.mjs');
    const row = ROWS.find((row) => row.id === id);
    const start = performance.now();
    row.ours(variables);
    // WebAssembly's memory never shrinks, so its size is its peak.
    return { ms: performance.now() - start, bytes: memory.buffer.byteLength };
  },

  async peer({ id, place, variables }) {
    const { PEERS } = await import('./peers.mjs');
    const { open, run } = PEERS[id][place];
    const { data, shape } = variables.X;
    const rows = Array.from({ length: shape[0] }, (_, i) =>
      Array.from(data.subarray(i * shape[1], (i + 1) * shape[1])),
    );
    const [library, input] = [await open(), { ...variables, rows }];
    return repeat(() => run(library, input));
  },
};

/** Resolves to the job's result, or to `{ failure }`. */
export function apart(job, given) {
  const child = fork(fileURLToPath(import.meta.url), {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    execArgv: ['--max-old-space-size=8192'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  child.send({ job, given });
  return new Promise((resolve) => {
    let outcome;
    const end = (value) => {
      outcome ??= value;
      child.kill('SIGKILL');
    };
    const timer = setTimeout(() => end({ failure: 'slow' }), PATIENCE_MS);
    child.on('message', end);
    child.on('close', () => {
      clearTimeout(timer);
      resolve(outcome ?? { failure: /\w*error: .*/i.exec(log)?.[0] ?? log });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  process.on('message', async ({ job, given }) => process.send(await JOBS[job](given)));
