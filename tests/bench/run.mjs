// The benchmark. Arguments choose rows by the start of their id, or sections by their name.
import { start_browser } from '../support/browser.mjs';
import { FIRST_LOAD_LIMIT, first_load } from '../support/first_load.mjs';
import { start_at_full_speed } from '../support/reference.mjs';
import { EMBEDDING_ROWS } from './embeddings.mjs';
import { time_embeddings, time_library } from './library.mjs';
import { go_wide, soak, time_cores, time_page, time_rows } from './page.mjs';
import { ROWS } from './rows.mjs';
import { sweep } from './sweep.mjs';
import { UMAP_SECTIONS } from './umap.mjs';

const print = (title, ...cells) =>
  console.log([title.padEnd(52), ...cells.map((cell) => cell.padStart(12))].join('  ').trimEnd());

const wanted = process.argv.slice(2);
const everything = wanted.length === 0;

if (wanted[0] === 'sweep') {
  await sweep(wanted.slice(1));
  process.exit();
}

const section = { soak, wide: go_wide, cores: time_cores, 'page-rows': time_rows }[wanted[0]];
if (section) {
  const browser = await start_browser();
  await section(browser, print, wanted.slice(1)).finally(browser.close);
  process.exit();
}

const is_wanted = ({ id }) => everything || wanted.some((start) => id.startsWith(start));
const [rows, embedding_rows] = [ROWS, EMBEDDING_ROWS].map((all) => all.filter(is_wanted));
start_at_full_speed();
if (rows.length > 0)
  await time_library(
    rows.toSorted((a, b) => !a.target - !b.target),
    print,
  );

if (embedding_rows.length > 0) await time_embeddings(embedding_rows, print);

for (const { time } of UMAP_SECTIONS.filter(is_wanted)) await time(print);

if (everything || wanted.includes('first-load')) {
  const { browser, close } = await start_browser();
  const { summary } = await first_load(browser).finally(close);
  console.log(`First load of an English embed: ${summary}; limit ${FIRST_LOAD_LIMIT / 1000} KB`);
}

if (everything || wanted.includes('page')) {
  const browser = await start_browser();
  await time_page(browser, print).finally(browser.close);
}
