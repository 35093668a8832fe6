// A lesson's page in the browser, and what a file of tests/lessons is given to work with.
import { attributes_of, figures_of } from '../../tools/lessons_sources.mjs';
import { Playground } from './browser.mjs';

/** `site` is from `start_browser`, and `context` is Playwright's. */
export async function open_lesson(site, lesson, language, context = {}) {
  const figures = await figures_of(lesson);
  const names = Object.keys(figures);
  const page = await site.browser.newPage({
    viewport: { width: 1100, height: 900 },
    reducedMotion: 'reduce',
    ...context,
  });
  /** Exceptions, the elements' errors, and requests that fail or leave the site. */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(site.address).origin)
      errors.push(new Error(`A request for ${request.url()}`));
  });
  page.on('response', (response) => {
    if (response.status() >= 400) errors.push(new Error(`No ${response.url()}`));
  });
  await page.addInitScript(() => {
    const report = ({ detail }) => detail && reportError(new Error(detail.message));
    addEventListener('error', report, { capture: true });
  });
  await page.goto(`${site.address}lessons/${language}/${lesson}.html`);

  /** The figure itself, as a `Playground`, scrolled into view. */
  async function shown(name) {
    const figure = new Playground(page, errors, names.indexOf(name));
    await figure.element.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    await figure.ready();
    return figure;
  }

  /** A fresh copy of a figure with some attributes changed (null removes one). It lasts until the next. */
  async function copy(name, changes = {}) {
    const settings = Object.entries({ ...figures[name], ...changes });
    const kept = Object.fromEntries(settings.filter(([, value]) => value !== null));
    await page.evaluate((attributes) => {
      document.querySelector('body > cluster-playground')?.remove();
      const element = document.createElement('cluster-playground');
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      element.id = crypto.randomUUID();
      element.style.maxWidth = 'var(--wide)';
      document.body.append(element);
      element.scrollIntoView();
    }, attributes_of(kept));
    const figure = new Playground(page, errors, names.length);
    await figure.ready();
    return figure;
  }

  /** The fitted attributes of a figure, or of a changed copy, with its points as `X`. */
  async function fit(name, changes) {
    const figure = await (changes ? copy(name, changes) : shown(name));
    return { ...(await figure.result()), X: await figure.points() };
  }

  return { page, errors, figures, shown, copy, fit };
}

/** Presses a challenge's Check, and gives its feedback. */
export async function verdict(figure) {
  await figure.ready();
  await figure.click('goal.check');
  const feedback = figure.widget('goal.feedback');
  await feedback
    .filter({ hasText: /^(Not yet|Solved!|아직|성공!)/ })
    .waitFor({ state: 'attached' });
  return feedback.textContent();
}
