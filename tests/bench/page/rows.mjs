// The table of a million rows.
import { drop, use_table } from '../../support/table_dialog.mjs';
import { Tab, counted, ms } from './tab.mjs';
import { table_text } from './tables.mjs';

const MOST_TASK_MS = 50;

/** The argument is the number of rows. */
export async function time_rows(site, print, [size = 1_000_000] = []) {
  const rows = Number(size);
  const tab = await Tab.open(site, { algorithm: 'kmeans', k: 5, 'n-init': 1 });
  const { mouse, keyboard } = tab.page;
  await drop(tab, 'rows.csv', table_text(rows, 4, 'clustered'));
  await use_table(tab);
  await tab.click('tool.select');

  const sort_by = async (name) => {
    const box = await tab.widget('rows.grid').getByRole('columnheader', { name }).boundingBox();
    await tab.click([box.x + box.width / 2, box.y + box.height / 2]);
  };
  const search = async (words) => {
    await tab.widget('rows.search').focus();
    await keyboard.type(words, { delay: 80 });
    await tab.ready();
    await keyboard.press('Escape');
  };
  const actions = {
    async 'scroll by the wheel'() {
      await mouse.move(...(await tab.at('rows.grid')));
      for (let turn = 0; turn < 30; turn++) await mouse.wheel(0, 300);
    },
    async 'scroll by the bar'() {
      const [[x, top], [, bottom]] = [
        await tab.at('rows.grid', 1, 0.2),
        await tab.at('rows.grid', 1, 1),
      ];
      await tab.drag([x + 6, top], [x + 6, bottom]);
    },
    'sort by a number': () => sort_by('x1'),
    'sort by a text': () => sort_by('name'),
    'search for a text': () => search('item 4242'),
    'search for a number': () => search('-3.25'),
    async lasso() {
      const { x, y, width, height } = await tab.widget('plot').boundingBox();
      for (let step = 0; step <= 40; step++) {
        const angle = (step / 20) * Math.PI;
        await mouse.move(
          x + width * (0.5 + 0.3 * Math.cos(angle)),
          y + height * (0.5 + 0.4 * Math.sin(angle)),
        );
        if (step === 0) await mouse.down();
      }
      await mouse.up();
    },
    'clear the selection': () => tab.click('rows.clear'),
    'colour by a number': () => tab.choose('rows.colour', 'Colour: x2'),
    'colour by a text': () => tab.choose('rows.colour', 'Colour: name'),
  };
  print(`The table of ${counted(rows)} rows`, 'time', 'longest task', 'its CPU', 'target');
  for (const [title, action] of Object.entries(actions)) {
    const { time, task, cpu } = await tab.watch(async () => (await action(), tab.ready()));
    print(title, ms(time), ms(task), ms(cpu), ms(MOST_TASK_MS));
  }
  await tab.close();
}
