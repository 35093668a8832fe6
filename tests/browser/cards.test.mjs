import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, assert_axe_finds_nothing } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';
import {
  card_names,
  csv_of,
  customers,
  exported_records,
  group_of,
  open_customers,
  saved_report,
} from '../support/customers.mjs';
import { python } from '../support/reference.mjs';
import { copied_text, reload, state } from '../support/sharing.mjs';
import { downloaded, read_in, use_table } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(() => browser.close());

const RECORDS = customers(240, 1);
const NAME = '=Big "spenders" </text><script>alert(1)</script>';
const app = await open_customers(browser, RECORDS);

const texts_of = (page, prefix) => page.element.locator(`[data-id^="${prefix}"]`).allTextContents();

/** Whether `text` is `exact`, to its last printed digit. */
function assert_reads(text, exact, what) {
  const decimals = /\.(\d+)/.exec(text)?.[1].length ?? 0;
  const off = Math.abs(parseFloat(text.replaceAll(',', '')) - exact);
  assert.ok(off <= 0.5000001 * 10 ** -decimals, `${what}: ${text} is not ${exact}`);
}

/** What pandas makes of the file and its exported labels, and of some rules. */
async function by_pandas(rules) {
  const labels = (await exported_records(app)).map(({ cluster }) => cluster && Number(cluster));
  return python(
    `
    import io, pandas as pd
    df = pd.read_csv(io.StringIO(text), parse_dates=['Joined'])
    df['Spend'] = pd.to_numeric(df.Spend.str.lstrip('$'), errors='coerce')
    df['cluster'] = pd.to_numeric(pd.Series(labels), errors='coerce')
    df = df.dropna(subset='cluster')
    numbers, features = ['Spend', 'Visits', 'West', 'Rating'], ['Spend', 'Visits', 'West']
    scaled = (df[features] - df[features].mean()) / df[features].std(ddof=0)
    away = ((scaled - scaled.groupby(df.cluster).transform('mean')) ** 2).sum(axis=1)
    result = {
      'cards': [{
        'size': len(part),
        'means': part[numbers].mean().to_dict(),
        'scores': ((part[numbers].mean() - df[numbers].mean()) / df[numbers].std(ddof=0)).to_dict(),
        'joined': str(part.Joined.mean().date()),
        'shares': part.Plan.value_counts(normalize=True).to_dict(),
        'typical': df.Name[away[part.index].nsmallest(3).index].tolist(),
      } for _, part in df.groupby('cluster')],
      'covered': [df.query(rule).cluster.tolist() for rule in rules],
    }`,
    { text: String(csv_of(RECORDS)), labels, rules },
  );
}

const without_unit = (title) => title.replace(/ \(\$\)/g, '');

test("the cards, the heat map and the rules have pandas' numbers", async () => {
  await app.click('cards.compare');
  const [headings, sizes, ...heat] = await app.sheet('heat');
  const rules = (await texts_of(app, 'rule.')).map((text) =>
    /^(.+): (.+)\. Right for (\d+) of the (\d+) rows/.exec(text),
  );
  const caption = await app.text('rules.caption');
  await app.click('dialog.close');
  const { cards, covered } = await by_pandas(
    rules.map((rule) => without_unit(rule[2]).replaceAll('≤', '<=').replaceAll(',', '')),
  );
  const names = await card_names(app);
  assert.deepEqual(headings, ['', ...names, 'All rows']);
  assert.equal(new Set(names).size, 3);
  assert.equal(cards.length, 3);

  const row_of = (title) => heat.find((row) => without_unit(row[0]) === title).slice(1);
  for (const [label, card] of cards.entries()) {
    assert.equal(await app.text(`card.${label}`), `${names[label]}, ${card.size} rows`);
    assert.equal(sizes[label + 1], String(card.size));
    await app.widget(`card.${label}`).press('Enter');
    await app.ready();
    const bars = (await texts_of(app, `card.${label}.bar.`)).map(without_unit);
    for (const [column, mean] of Object.entries(card.means)) {
      const bar = bars.find((text) => text.startsWith(`${column}:`));
      const [, shown, score, side] = /: (\S+), which is (\S+) standard deviations (\w+)/.exec(bar);
      assert_reads(shown, mean, bar);
      assert.equal(Number(score), Math.round(10 * Math.abs(card.scores[column])) / 10, bar);
      assert.equal(side, card.scores[column] > 0 ? 'above' : 'below');
      assert.equal(row_of(column)[label], shown);
    }
    assert.equal(row_of('Joined')[label], card.joined);
    const line = await app.text(`card.${label}.line.0`);
    for (const [plan, share] of Object.entries(card.shares)) {
      const shown = row_of(`Plan: ${plan}`)[label];
      assert_reads(shown, 100 * share, plan);
      assert.ok(line.includes(`${shown} ${plan}`), line);
    }
    assert.deepEqual(await texts_of(app, `card.${label}.typical.`), card.typical);
    assert.equal(await app.element.evaluate((element) => element.selection.length), card.size);
  }
  await app.widget('card.2').press('Enter');
  assert.deepEqual(row_of('West').slice(0, 3).toSorted(), ['-118.24', '-118.33', '-118.41']);

  assert.equal(rules.length, 3);
  const right = rules.map(([, name], i) => covered[i].filter((c) => names[c] === name).length);
  assert.deepEqual(
    rules.map((rule) => rule.slice(3).map(Number)),
    right.map((count, i) => [count, covered[i].length]),
  );
  assert.match(caption, new RegExp(`for ${right.reduce((a, b) => a + b)} of 234 rows`));
});

test('any rows get a card of their own', async () => {
  await app.set({ selection: '0-5' });
  assert.equal(await app.text('card.selection'), 'Selection, 6 rows');
  const bar = (await texts_of(app, 'card.selection.bar.')).find((text) => /^Visits/.test(text));
  const visits = RECORDS.slice(0, 6).reduce((sum, { Visits }) => sum + Number(Visits), 0);
  assert_reads(bar.slice('Visits: '.length).split(', ')[0], visits / 6, bar);
  await app.set({ selection: null });
});

/** The groups of the customers who have this name in the export. */
async function groups_named(page, name) {
  const records = await exported_records(page);
  const rows = [...records.keys()].filter((row) => records[row].cluster_name === name);
  return [...new Set(rows.map(group_of))];
}

test('a name follows its cluster through refits, other columns, a reload and a link', async () => {
  const label = (await exported_records(app))[5].cluster;
  const made = (await card_names(app))[label];
  assert.match(made, /high Spend/i);
  await app.type(`card.${label}.name`, NAME);
  // The apostrophe keeps a spreadsheet from running it.
  assert.deepEqual(await groups_named(app, `'${NAME}`), [2]);
  assert.match(String(await downloaded(app, 'export', 'export.svg')), /=Big "spenders" &#60;/);

  for (const change of [
    { k: 4, 'random-state': 5 },
    { algorithm: 'agglomerative', k: 3 },
  ]) {
    await app.set(change);
    assert.deepEqual(await groups_named(app, `'${NAME}`), [2]);
  }
  await app.set({ k: 1 });
  assert.deepEqual(await card_names(app), ['All rows']);
  await app.set({ algorithm: 'kmeans', k: 3 });

  // The rows without a Spend come back, so the points' numbers shift.
  await app.click('table.columns');
  await read_in(app);
  await app.choose('table.missing', 'Fill gaps with the median');
  await use_table(app);
  assert.equal((await app.points()).length, 240);
  assert.deepEqual(await groups_named(app, `'${NAME}`), [2]);
  await app.click('undo');

  await reload(app);
  assert.ok((await card_names(app)).includes(NAME));
  await app.click('open.share');
  const link = await copied_text(app);
  await app.click('dialog.close');
  const guest = await browser.open({ path: new URL(link).hash });
  assert.ok((await card_names(guest)).includes(NAME));
  await guest.type(`card.${(await card_names(guest)).indexOf(NAME)}.name`, ' ');
  assert.ok((await card_names(guest)).includes(made));
  await guest.click('undo');
  await guest.click('data');
  await guest.click('pick.iris');
  assert.equal((await state(guest))['cluster-names'], undefined);
  await guest.page.context().close();
});

/** A report as a browser shows it. */
async function opened(html) {
  const page = await app.page.context().newPage();
  await page.setContent(html);
  const found = await page.evaluate(() => ({
    text: document.body.textContent,
    headings: [...document.querySelectorAll('h2')].map((each) => each.textContent),
    names: [...document.querySelectorAll('h3')].map((each) => each.textContent),
    active: document.querySelectorAll('script, link, [src], [href], .card b').length,
    rows: document.querySelectorAll('.rows tr').length,
  }));
  await page.close();
  return found;
}

test('a report stands alone, keeps text as text, and has rows only if asked', async () => {
  const html = await saved_report(app);
  const report = await opened(html);
  assert.deepEqual(report.names, await card_names(app));
  assert.equal(report.active, 0);
  assert.match(report.text, /234 of 240 rows.*customers\.csv/);
  assert.match(report.text, /k-means.*n_clusters=3/s);
  assert.match(report.text, /% <b>Gold<\/b> & co/);
  assert.doesNotMatch(html, /Person|C-1\d|pending|typical/);
  for (const { Spend, West } of RECORDS)
    assert.ok(!html.includes(West) && !html.includes(Spend.slice(1)), `${Spend} or ${West}`);

  const whole = await opened(await saved_report(app, true));
  assert.equal(whole.active, 0);
  assert.equal(whole.rows, 1 + 3 * 3 + 1 + 234);
  assert.match(whole.text, new RegExp(`${RECORDS[239].Name}.*${Number(RECORDS[239].West)}`));
  assert.equal(await saved_report(app), html);
});

test('a report withholds a cluster of two rows, and a category of few', async () => {
  const odd = { Spend: '$7654.25', Visits: '43.5', West: '-118.0125', Plan: 'Secret' };
  const records = RECORDS.map((record, row) => (row < 2 ? { ...record, ...odd } : record));
  const page = await open_customers(browser, records, { path: '#k=4', ...PHONE });
  assert.match((await texts_of(page, 'card.')).join(), /7,654.*Secret/s);
  await assert_axe_finds_nothing(page);
  const html = await saved_report(page);
  assert.match(html, /: 2 rows.*Too few to describe/s);
  assert.doesNotMatch(html, /7,?654|43\.5|118\.01|Secret/);
  // Nor can they be had from the mean of all rows.
  const others = records.slice(2).filter(({ Spend }) => Spend !== 'pending');
  const spent = others.reduce((sum, { Spend }) => sum + Number(Spend.slice(1)), 0);
  const [row] = /<tr><th>Spend.*?<\/tr>/.exec(html.slice(html.indexOf('<h2>Heat map')));
  assert_reads(/([\d,.]+)<\/td><\/tr>/.exec(row)[1], spent / others.length, row);
  await page.page.context().close();
});

test('the teaching panels are a click away, and an embed shows what its tag asks for', async () => {
  assert.equal(await app.widget('code.1').count(), 0);
  await app.click('tab.steps');
  assert.match(await app.text('code.1'), /centroid/);

  const names = '[{"name": "Setosa", "rows": [0, 1, 2]}]';
  const embed = await browser.open({
    html: `<cluster-playground data="iris" k="3" panels="steps" cluster-names='${names}'></cluster-playground>`,
  });
  assert.deepEqual(await card_names(embed), []);
  assert.match(await embed.element.evaluate((element) => element.svg()), />Setosa</);
  await embed.set({ panels: 'profile' });
  const [label] = (await embed.result()).labels_;
  assert.equal(await embed.text(`card.${label}`), 'Setosa, 50 rows');
  await embed.set({ 'cluster-names': '[{"name": "A", "rows": [-1]}]' });
  assert.match(await embed.element.getByRole('alert').textContent(), /takes a JSON list/);
  await embed.page.context().close();
});

test('a trait that another cluster has more of is no name by itself', async () => {
  // Both the second and the third are high in x, and the second is a little high in y too.
  const places = [...Array(6).fill([0, 0]), [0, 8], [0, -8], [10, 2], [10, 2], [13, 0], [13, 0]];
  const embed = await browser.open({
    html: `<cluster-playground init="0,0 10,2 13,0" points="${places.join(' ')}" panels="profile"></cluster-playground>`,
  });
  assert.deepEqual(await card_names(embed), ['Low x', 'High x and y', 'High x']);
  await embed.page.context().close();
});

test('the table by hand keeps the digits in which centres differ too', async () => {
  const embed = await browser.open({
    html: `<cluster-playground points="-118.21,34 -118.212,34 -118.24,34 -118.242,34"
      init="-118.21,34 -118.24,34" panels="table"></cluster-playground>`,
  });
  const cells = await embed.element.getByRole('cell').allTextContents();
  assert.deepEqual(
    cells.filter((text) => text.startsWith('(')),
    ['(-118.21, 34)', '(-118.24, 34)'],
  );
  await embed.page.context().close();
});

test('many clusters, noise and hundreds of columns get the cards that matter', async () => {
  // 130 clusters of 3 to 9 rows differ in the last 2 of 200 columns, and 5 rows are alone.
  const sizes = [...Array.from({ length: 130 }, (_, c) => 3 + (c % 7)), 1, 1, 1, 1, 1];
  const points = sizes.flatMap((size, c) =>
    Array(size).fill([...Array(198).fill(1), 10 * (c % 12), 10 * Math.floor(c / 12)]),
  );
  const embed = await browser.open({
    html: '<cluster-playground algorithm="dbscan" eps="1" min-samples="3" scale="none" panels="profile"></cluster-playground>',
  });
  await embed.element.evaluate((element, given) => void (element.points = given), points);
  await embed.ready();
  assert.equal(await embed.text('cards.summary'), 'Largest 100 of 130');
  assert.equal(await embed.text('card.noise'), 'Noise, 5 rows');
  assert.match(await embed.text('card.6'), /x19[89].*, 9 rows/i);
  assert.equal((await card_names(embed)).length, 11);
  await embed.click('cards.compare');
  const [names, , ...heat] = await embed.sheet('heat');
  assert.equal(new Set(names).size, 103);
  assert.deepEqual([heat.length, ...heat.slice(-2).map(([title]) => title)], [24, 'x198', 'x199']);
  await embed.page.context().close();
});

test('names on the plot hide no points, and the rows have room for a long one', async () => {
  const penguins = await browser.open({ path: '#data=penguins' });
  for (const k of [3, 6]) {
    await penguins.set({ k: String(k) });
    const [names, hidden] = await penguins.element.evaluate(async (element) => {
      const holder = document.body.appendChild(document.createElement('div'));
      holder.innerHTML = await element.svg();
      const words = [...holder.querySelectorAll('text[font-size="12.5"][font-weight="600"]')];
      const dots = [...holder.querySelectorAll('circle')];
      const covers = ({ x, y, width, height }, { cx, cy }) =>
        Math.abs(cx.baseVal.value - x - width / 2) < width / 2 &&
        Math.abs(cy.baseVal.value - y - height / 2) < height / 2;
      const boxes = words.map((word) => word.getBBox());
      holder.remove();
      return [words.length, dots.filter((dot) => boxes.some((box) => covers(box, dot))).length];
    });
    assert.ok(names >= k);
    assert.equal(hidden, 0);
  }
  const name = 'Long flippers, heavy bodies and shallow bills';
  await penguins.set({ 'cluster-names': JSON.stringify([{ name, rows: [0] }]) });
  await penguins.widget('rows.grid').getByText(name).first().waitFor({ state: 'attached' });
  const column = penguins.widget('rows.grid').getByRole('columnheader').first();
  assert.ok((await column.boundingBox()).width > 260);
  await penguins.page.context().close();
});
