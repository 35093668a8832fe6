// A composite's fit is written once, as a plan: a generator that says which fits it needs.
// `fit` does them in turn, and `fit_async` does those that are independent in different workers.
import {
  ASYNC_OPTIONS,
  type AsyncOptions,
  type CallOptions,
  JOBS,
  allowed_cores,
} from '../background.ts';
import { type AnyEstimator, Composite, type Host, check_options, invoke } from './composite.ts';
import type { Fitting, Independent, Plan } from './composite.ts';
import type { Fields } from '../native.ts';
import { type Labels, type MatrixLike, copy_of, from_native, is_options } from '../values.ts';

type AsyncArguments = [X: MatrixLike, y?: Labels | AsyncOptions | null, options?: AsyncOptions];

export function* fitting(
  estimator: AnyEstimator,
  method: string,
  X: MatrixLike,
  y?: Labels,
): Plan<unknown> {
  const plan = estimator instanceof Composite ? estimator.plan(method, X, y) : undefined;
  return plan ? yield* plan : yield { estimator, method, X, y };
}

/** Their results, in order. */
export function* independently<Result>(
  count: number,
  plan_of: (index: number) => Plan<Result>,
): Plan<Result[]> {
  return (yield { count, plan_of }) as Result[];
}

export function follow<Result>(host: Host, plan: Plan<Result>): Result {
  let next = plan.next();
  while (!next.done) {
    const step = next.value;
    next = plan.next(
      'count' in step
        ? Array.from({ length: step.count }, (_, i) => follow(host, step.plan_of(i)))
        : invoke(host, step.estimator, step.method, step.X, step.y),
    );
  }
  return next.value;
}

/** An estimator of the user's own is fitted on this thread. */
async function fit_away(host: Host, step: Fitting, options: CallOptions): Promise<unknown> {
  const { estimator, method, X, y } = step;
  const entry = host.entry_of(estimator);
  const source = entry?.shortcuts[method];
  const is_ours = entry && estimator.constructor.name === entry.name;
  if (!is_ours || (method !== 'fit' && !source)) return invoke(host, estimator, method, X, y);
  await invoke(host, estimator, 'fit_async', X, y, options);
  if (!source) return estimator;
  const member = (estimator as unknown as Fields)[source];
  return typeof member === 'function' ? (member.call(estimator, X) as unknown) : member;
}

/** Of several that fail the first counts, as it would in turn. */
async function follow_all(
  host: Host,
  step: Independent,
  { signal, on_progress, n_jobs }: AsyncOptions & { n_jobs?: unknown },
): Promise<unknown[]> {
  const results = new Array<unknown>(step.count);
  const failures = new Map<number, unknown>();
  let [next, done] = [0, 0];
  const cores = allowed_cores(n_jobs, host.cores);
  const limited = cores < host.cores;
  const each = { signal, n_jobs: limited ? 1 : undefined };
  const work = async () => {
    while (next < step.count && failures.size === 0) {
      const index = next++;
      try {
        results[index] = await follow_async(host, step.plan_of(index), each);
        on_progress?.(++done / (step.count + 1));
      } catch (error) {
        failures.set(index, error);
      }
    }
  };
  // One more than the cores, so that a worker's next fit is ready while this thread scores its last.
  await Promise.all(Array.from({ length: limited ? cores : cores + 1 }, work));
  if (failures.size > 0) throw failures.get(Math.min(...failures.keys()));
  return results;
}

async function follow_async<Result>(
  host: Host,
  plan: Plan<Result>,
  options: AsyncOptions & { n_jobs?: unknown },
): Promise<Result> {
  const { signal, n_jobs } = options;
  let { on_progress } = options;
  for (let given: unknown; ;) {
    signal?.throwIfAborted();
    const { done, value } = plan.next(given);
    if (done) {
      options.on_progress?.(1);
      return value;
    }
    given = await ('count' in value
      ? follow_all(host, value, { signal, on_progress, n_jobs })
      : fit_away(host, value, { signal, [JOBS]: n_jobs }));
    // What follows the first step, such as a search's last fit, is the last share.
    on_progress = undefined;
  }
}

/** Follows a plan for a copy of the data, which the caller may go on to change. */
export async function follow_for<Result>(
  host: Host,
  plan_of: (X: MatrixLike, y?: Labels) => Plan<Result>,
  [X, y, options = {}]: AsyncArguments,
  n_jobs: unknown,
): Promise<Result> {
  if (is_options(y)) return follow_for(host, plan_of, [X, null, y as AsyncOptions], n_jobs);
  check_options(host, 'fit_async', options, ASYNC_OPTIONS);
  const data = from_native(copy_of([X, y ?? undefined])) as [MatrixLike, Labels?];
  return follow_async(host, plan_of(...data), { ...options, n_jobs });
}

const turns = new WeakMap<object, { started: number; ended: number }>();

/** Of several fits of a composite the latest wins. The function says whether this one counts. */
export function take_turn(composite: object): () => boolean {
  const all = turns.get(composite) ?? { started: 0, ended: 0 };
  turns.set(composite, all);
  const turn = ++all.started;
  return () => (all.ended = Math.max(all.ended, turn)) === turn;
}
