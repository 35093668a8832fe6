// The worker that writes and reads files (web/element/errands.ts).
import { Refusal } from '../element/scene_form.ts';
import { write_csv } from '../errands/csv.ts';
import { write_gif_part } from '../errands/gif.ts';
import { SCENE_ERRANDS } from '../errands/scenes.ts';
import { write_xlsx } from '../errands/xlsx.ts';
import { type FromWorker, type ToWorker, hand_over, with_texts } from '../worker/messages.ts';

const ERRANDS = { write_csv, write_xlsx, write_gif_part, ...SCENE_ERRANDS };
export type Errands = typeof ERRANDS;

async function answer(message: ToWorker): Promise<FromWorker> {
  if (message.type !== 'errand') return { type: 'alive', busy: false };
  const { id, name, input } = message;
  try {
    return {
      type: 'done',
      id,
      output: await ERRANDS[name as keyof Errands](with_texts(input) as never),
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
