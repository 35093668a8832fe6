// Opening a table and downloading a file, as a person does.
import { readFile } from 'node:fs/promises';

export const says = (app, id, hasText) =>
  app.widget(id).filter({ hasText }).waitFor({ state: 'attached' });

export async function choose_file(app, button, name, buffer) {
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.click(button)]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

/** Drops a file of `text` repeated. */
export const drop = (app, name, text, times = 1) =>
  app.element.evaluate(
    (element, [name, text, times]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text.repeat(times)], name));
      element.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    },
    [name, text, times],
  );

export const read_in = (app) =>
  app.element
    .locator('[data-id="table.use"][aria-disabled="false"]')
    .waitFor({ state: 'attached' });

export async function use_table(app) {
  await read_in(app);
  await app.click('table.use');
  await app.widget('dialog').waitFor({ state: 'detached' });
  await app.ready();
}

export async function downloaded(app, dialog, button) {
  await app.click(`open.${dialog}`);
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.click(button)]);
  await app.click('dialog.close');
  return readFile(await download.path());
}
