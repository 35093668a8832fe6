// The worker that writes and reads files (web/runtime/run_job.ts).
import { Refusal } from '../scene/scene_form.ts';
import { write_csv } from './csv.ts';
import { write_gif_part } from './gif.ts';
import { write_pipeline } from './pipeline.ts';
import { SCENE_JOBS } from './scenes.ts';
import { write_xlsx } from './xlsx.ts';
import { type FromWorker, type ToWorker, hand_over, with_texts } from '../worker/messages.ts';

const JOBS = { write_csv, write_xlsx, write_gif_part, write_pipeline, ...SCENE_JOBS };
export type Jobs = typeof JOBS;

async function answer(message: ToWorker): Promise<FromWorker> {
  if (message.type !== 'job') return { type: 'alive', busy: false };
  const { id, name, input } = message;
  try {
    return {
      type: 'done',
      id,
      output: await JOBS[name as keyof Jobs](with_texts(input) as never),
    };
  } catch (error) {
    return {
      type: 'done',
      id,
      failure: (error as Error).message,
      refused: error instanceof Refusal,
    };
  }
}

/** Returns a function that stops it. */
export function serve(port: MessagePort): () => void {
  port.onmessage = async ({ data }: MessageEvent<ToWorker>) => hand_over(port, await answer(data));
  return () => port.close();
}
