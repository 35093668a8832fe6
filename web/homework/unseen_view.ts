// Runs a view that nobody sees until it has made a picture or a worksheet, in Node or a browser.
import type { Fields } from '../library/native.ts';
import type { NativeView } from '../runtime/native.ts';

/** A view at rest that has not answered in this many frames never will. */
const MOST_CALM_FRAMES = 20;

export interface Errand {
  wanted: 'picture' | 'worksheet';
  language: string;
  width: number;
  height: number;
  /** Passes the view's requests to an engine and its replies back. Resolves to whether there were any. */
  exchange(): Promise<boolean> | boolean;
  /** The table that `src` names. */
  read_table?(asked: Fields): Promise<Fields>;
}

/** Rejects with what the element would say. */
export async function ask_unseen(view: NativeView, errand: Errand): Promise<Fields> {
  const { wanted, language, width, height } = errand;
  // Only the layout is wanted of a frame, so it has next to no pixels.
  const around = {
    width,
    height,
    ratio: 0.25,
    seconds: 0,
    language,
    dark: false,
    accent: 0,
    background: 0,
    palette: [],
    reduced_motion: true,
    paper: false,
  };
  for (let calm = 0; calm < MOST_CALM_FRAMES;) {
    view.frame(around);
    const asked = await errand.exchange();
    for (const { type, detail } of view.events()) {
      if (type === 'error' || detail.problem)
        throw new Error((detail.message ?? detail.problem) as string);
      if (type === `request-${wanted}`) return detail;
      if (type === 'request-src' && detail.src && errand.read_table)
        view.receive_file(await errand.read_table(detail));
    }
    // A fold asks its question only in the frame after the fit.
    calm = !asked && view.status().settled ? calm + 1 : 0;
    if (calm === 1) view.answer(`${wanted}.wanted`, { width, height });
  }
  throw new Error(`This scene has no ${wanted}.`);
}
