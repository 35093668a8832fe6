// Times a subject's calls in a thread of its own, which can be stopped when a call runs too long.
import { Worker, isMainThread, parentPort } from 'node:worker_threads';
import { subjects } from './subjects.mjs';
import { table_of } from './tables.mjs';

const POLL_MS = 50;

/** Starts a watch. It reads the lesser of real and processor time, which a busy machine spares. */
function stopwatch() {
  const [start, used] = [performance.now(), process.cpuUsage()];
  return () => {
    const { user, system } = process.cpuUsage(used);
    return Math.min(performance.now() - start, (user + system) / 1000);
  };
}

function time_call(run) {
  const elapsed = stopwatch();
  try {
    run();
    return { ms: elapsed() };
  } catch (error) {
    return { [/^(invalid_|too_large)/.test(error.code) ? 'refused' : 'failed']: error.message };
  }
}

async function serve({ name, source }) {
  const table = await table_of(source);
  for (const [call, run] of subjects.find((subject) => subject.name === name).calls(table)) {
    parentPort.postMessage({ started: call });
    const timing = time_call(run);
    parentPort.postMessage({ timing: { call, ...timing } });
    if (call === 'fit' && !('ms' in timing)) break;
  }
  parentPort.postMessage({ done: true });
}

if (!isMainThread) parentPort.on('message', serve);

export class Timer {
  #worker;

  constructor(cap_ms) {
    this.cap_ms = cap_ms;
  }

  /**
   * Resolves to a timing for each call: `{ call, ms }`, with `capped` if it was stopped, or else
   * `{ call, refused }` or `{ call, failed }` with the error's message.
   */
  time(name, source) {
    const worker = (this.#worker ??= new Worker(new URL(import.meta.url)));
    const timings = [];
    let [call, elapsed] = ['set-up', stopwatch()];
    return new Promise((resolve) => {
      const finish = () => {
        clearInterval(poll);
        worker.removeAllListeners('message').removeAllListeners('error');
        resolve(timings);
      };
      const abandon = (timing) => {
        timings.push({ call, ...timing });
        this.close();
        finish();
      };
      const poll = setInterval(() => {
        if (elapsed() > this.cap_ms) abandon({ ms: this.cap_ms, capped: true });
      }, POLL_MS);
      worker.on('error', (error) => abandon({ failed: error.message }));
      worker.on('message', ({ started, timing, done }) => {
        [call, elapsed] = [started ?? 'set-up', stopwatch()];
        if (timing) timings.push(timing);
        if (done) finish();
      });
      worker.postMessage({ name, source });
    });
  }

  close() {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
