// Times the playground in Chromium. Each function takes `start_browser`'s result and a printer of rows.
import { time_cores } from './page/cores.mjs';
import { time_drags } from './page/drags.mjs';
import { time_cancelling, time_embed } from './page/manners.mjs';
import { time_million } from './page/memory.mjs';
import { time_rows } from './page/rows.mjs';

export { time_cores, time_rows };
export { soak } from './page/memory.mjs';
export { go_wide } from './page/wide.mjs';

export async function time_page(site, print) {
  for (const section of [
    time_embed,
    time_drags,
    time_cancelling,
    time_million,
    time_rows,
    time_cores,
  ])
    await section(site, print);
}
