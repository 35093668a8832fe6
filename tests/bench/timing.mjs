// How every side of the benchmark is timed.

/** The first call, in which V8 has not yet optimised the code, is left out of the median. */
export const RUNS = 1 + 7;
export const ENOUGH_MS = 3000;

const wants_more = (times) =>
  times.length < RUNS && times.reduce((sum, time) => sum + time, 0) < ENOUGH_MS;

export function repeat(call) {
  const times = [];
  let result;
  while (wants_more(times)) {
    const start = performance.now();
    result = call();
    times.push(performance.now() - start);
  }
  return { times, result };
}

export async function repeat_async(call) {
  const times = [];
  let result;
  while (wants_more(times)) {
    const start = performance.now();
    result = await call();
    times.push(performance.now() - start);
  }
  return { times, result };
}

export function median({ times }) {
  const later = times.length > 1 ? times.slice(1) : times;
  return later.toSorted((a, b) => a - b)[later.length >> 1];
}
