// Ways to use the Share and Scenes dialogs, and to make links by hand.
import { deflateSync } from 'node:zlib';

export const packed = (text) => `packed=${deflateSync(text).toString('base64url')}`;

/** Waits until `read` gives something that passes, and returns it. */
export async function eventually(read, passes = Boolean) {
  for (let tries = 0; ; tries++) {
    const value = await read();
    if (passes(value)) return value;
    if (tries === 400) throw new Error(`Still ${JSON.stringify(value)?.slice(0, 300)}: ${passes}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

export const state = (playground) => playground.element.evaluate((element) => element.state);

export async function set_state(playground, value) {
  await playground.element.evaluate((element, given) => void (element.state = given), value);
  await playground.ready();
}

export const shared_text = (playground, pattern) =>
  eventually(
    () => playground.widget('share.text').inputValue(),
    (text) => pattern.test(text),
  );

/** The whole of a text that the Share dialog may show only the start of. It needs no clipboard. */
export async function copied_text(playground) {
  await shared_text(playground, /./);
  await playground.page.evaluate(() => {
    window.copied = undefined;
    navigator.clipboard.writeText = async (text) => void (window.copied = text);
  });
  await playground.click('share.copy');
  return eventually(() => playground.page.evaluate(() => window.copied));
}

/** Changes the address's fragment, and waits until the element has shown it. */
export async function follow(playground, fragment) {
  await playground.page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => resolve(), { once: true });
        location.hash = hash;
      }),
    fragment,
  );
  await playground.ready();
}

/** What lists the scenes that autosave has stored. It waits for a write that has begun. */
export const archived = (playground) =>
  playground.page.evaluate(async () => {
    if ((await indexedDB.databases()).length === 0) return [];
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('cluster-playground'));
    const entries = await done(database.transaction('entries').objectStore('entries').getAll());
    database.close();
    return entries;
  });

export async function reload(playground) {
  await playground.page.reload();
  await playground.ready();
}

export async function open_file(playground, buffer) {
  await playground.click('open.scenes');
  const chooser = playground.page.waitForEvent('filechooser');
  await playground.click('scenes.open');
  await (await chooser).setFiles({ name: 'a.json', mimeType: 'application/json', buffer });
  await playground.widget('dialog').waitFor({ state: 'detached' });
  await playground.ready();
}

/** The titles of the earlier work. The dialog stays open. */
export async function earlier(playground, pattern) {
  await playground.click('open.scenes');
  const entries = playground.element.locator('.text[data-id^="earlier."]');
  return eventually(
    () => entries.allTextContents(),
    (titles) => titles.some((title) => pattern.test(title)),
  );
}

export async function reopen(playground, pattern) {
  const index = (await earlier(playground, pattern)).findIndex((title) => pattern.test(title));
  await playground.click(`earlier.${index}.open`);
  await playground.widget('dialog').waitFor({ state: 'detached' });
  await playground.ready();
}
