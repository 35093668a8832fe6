// Starts a lazy script (tools/assets.mjs) as a worker.
import type { WorkerHandle } from '../worker/messages.ts';
import { spawn_worker, stand_in } from '../worker/spawn.ts';
import { load_script, worker_source } from './assets.ts';

function started(
  worker: WorkerHandle,
  engine?: Promise<WebAssembly.Module>,
): Promise<WorkerHandle> {
  return new Promise((resolve, reject) => {
    const fail = (error: Error) => {
      worker.terminate();
      reject(error);
    };
    worker.listen(() => resolve(worker), fail);
    if (engine) engine.then((module) => worker.post({ type: 'start', module })).catch(fail);
    else worker.post({ type: 'greet' });
  });
}

/**
 * The worker starts while its engine is still loading. A page's policy cannot be read, so the way to
 * learn that it forbids workers is to start one.
 */
export async function start_worker(
  script: string,
  engine?: Promise<WebAssembly.Module>,
): Promise<WorkerHandle> {
  // Its failure is passed on below.
  engine?.catch(() => undefined);
  const source = await worker_source(script);
  try {
    return await started(spawn_worker(source), engine);
  } catch {
    await engine;
    const { serve } = await load_script<typeof import('../worker/serve.ts')>(script);
    return started(stand_in(serve), engine);
  }
}
