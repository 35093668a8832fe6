// Starts a lazy script (tools/assets.mjs) as a worker.
import type { WorkerHandle } from '../worker/messages.ts';
import { spawn_worker, stand_in } from '../worker/spawn.ts';
import { load_script, worker_source } from './assets.ts';

function started(worker: WorkerHandle, module?: WebAssembly.Module): Promise<WorkerHandle> {
  return new Promise((resolve, reject) => {
    worker.listen(
      () => resolve(worker),
      (error) => {
        worker.terminate();
        reject(error);
      },
    );
    worker.post(module ? { type: 'start', module } : { type: 'greet' });
  });
}

/** A page's policy cannot be read, so the way to learn that it forbids workers is to start one. */
export async function start_worker(
  script: string,
  engine?: Promise<WebAssembly.Module>,
): Promise<WorkerHandle> {
  const [source, module] = await Promise.all([worker_source(script), engine]);
  try {
    return await started(spawn_worker(source), module);
  } catch {
    const { serve } = await load_script<typeof import('../worker/serve.ts')>(script);
    return started(stand_in(serve), module);
  }
}
