// Fields, as people type in them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, tap } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';
import { state } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

const calm = { reducedMotion: 'reduce' };
const html = `<cluster-playground algorithm="dbscan" data="moons" controls="eps n-samples"></cluster-playground>
  <button onclick="this.textContent = document.querySelector('cluster-playground').state.eps">Read</button>`;
const embed = await site.open({ ...calm, html });
const { keyboard } = embed.page;

test('typing the value that an automatic field shows fixes it, and passing through does not', async () => {
  const shown = await embed.value('eps');
  await embed.click('eps.value');
  await keyboard.press('Tab');
  await embed.ready();
  assert.equal((await state(embed)).eps, undefined);
  await embed.type('eps', shown);
  assert.equal((await state(embed)).eps, shown);
});

test('a number that is clicked again is replaced by what is typed', async () => {
  for (const text of ['3', '401', '52']) {
    await embed.click('data-n-samples.value');
    await keyboard.type(text);
    await keyboard.press('Enter');
    await embed.ready();
    assert.equal(await embed.value('data-n-samples'), text);
  }
  await keyboard.type('60');
  await keyboard.press('Escape');
  await keyboard.type('70');
  await keyboard.press('Enter');
  await embed.ready();
  assert.equal((await embed.points()).length, 70);
});

test('a comma is a decimal point, unless it parts thousands', async () => {
  for (const [id, text, value] of [
    ['eps', '0,2', '0.2'],
    ['eps', ' 0,125 ', '0.125'],
    ['eps', ',5', '0.5'],
    ['eps', '1,25', '1.25'],
    ['eps', '1,250.5', '1250.5'],
    ['data-n-samples', '1,200', '1200'],
  ]) {
    await embed.type(id, text);
    assert.equal(await embed.value(id), value);
    assert.equal(await embed.widget('notice').count(), 0);
  }
});

test('a typed value applies before the tap that leaves its field acts', async () => {
  const phone = await site.open({ ...PHONE, ...calm, html });
  await tap(phone, 'eps.value');
  await phone.page.keyboard.insertText('0.31');
  await phone.page.getByText('Read').tap();
  await phone.page.getByRole('button', { name: '0.31', exact: true }).waitFor();

  await tap(phone, 'eps.value');
  await phone.page.keyboard.insertText('0.27');
  await tap(phone, 'play');
  assert.equal((await state(phone)).eps, '0.27');
  assert.equal(await phone.text('play'), 'Pause');
  await phone.page.close();
});

test('Tab scrolls to the field that it reaches', async () => {
  const digits = await site.open({
    ...calm,
    html: '<cluster-playground data="digits" n-init="1" panels="few-labels" panel-options="few-labels.k=50" controls="none"></cluster-playground>',
  });
  await digits.widget('few-labels.label.0').waitFor({ state: 'attached' });
  await digits.widget('few-labels.label.0').focus();
  await digits.ready();
  const { height } = await digits.widget('few-labels.label.0').boundingBox();
  assert.ok(height > 20);
  for (const [key, last] of [
    ['Tab', 49],
    ['Shift+Tab', 0],
  ]) {
    for (let presses = 0; presses < 49; presses++) await digits.page.keyboard.press(key);
    await digits.ready();
    assert.equal(await digits.focused(), `few-labels.label.${last}`);
    assert.equal((await digits.widget(`few-labels.label.${last}`).boundingBox()).height, height);
  }
  await digits.page.close();
});

test('a refusal goes when the algorithm changes', async () => {
  await embed.type('eps', '-1');
  assert.match(await embed.text('notice'), /-1|−1/);
  await embed.set({ algorithm: 'kmeans' });
  assert.equal(await embed.widget('notice').count(), 0);
});

test('more points than the playground holds are refused, typed or written', async () => {
  const rows = (await embed.points()).length;
  await embed.type('data-n-samples', '4,140,000');
  assert.match(await embed.text('notice'), /4,140,000 points.*2,000,000/);
  await embed.click('dismiss');
  await embed.set({ 'n-samples': '1500000 500001' });
  assert.match(await embed.text('notice'), /2,000,001 points.*2,000,000/);
  assert.equal((await embed.points()).length, rows);
});

test('a held slider keeps its value when its field grows with the number', async () => {
  const app = await site.open({ ...calm, path: '#algorithm=gaussian-mixture' });
  await app.click('algorithm.more');
  await app.reach('reg-covar');
  const { x, y, width, height } = await app.widget('reg-covar').boundingBox();
  const values = [];
  await app.page.mouse.move(x + 8, y + height / 2);
  await app.page.mouse.down();
  for (let across = 10; across < width; across += 6) {
    // Each is in the same place along the slider.
    for (const down of [0, 1, 2]) {
      await app.page.mouse.move(x + across, y + height / 2 + down);
      await app.page.evaluate(() => new Promise(requestAnimationFrame));
      values.push(Number((await state(app))['reg-covar']));
    }
    assert.equal(new Set(values.slice(-3)).size, 1, String(values.slice(-3)));
  }
  assert.ok(values.at(-1) > values[0]);
  await app.page.close();
});
