// Phones, fingers and axe-core, for the browser tests.
import assert from 'node:assert/strict';
import axe from 'axe-core';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export async function assert_axe_finds_nothing({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ rules: { 'target-size': { enabled: true } } }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
    [],
  );
}

/** Real touches: each finger goes from its first position to its second. */
export async function swipe({ page }, ...fingers) {
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, share) =>
    cdp.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: (type === 'touchEnd' ? [] : fingers).map(([from, to], id) => ({
        id,
        x: from[0] + (to[0] - from[0]) * share,
        y: from[1] + (to[1] - from[1]) * share,
      })),
    });
  await touch('touchStart', 0);
  for (let i = 1; i <= 5; i++) await touch('touchMove', i / 5);
  // A finger that rests before it lifts starts no fling.
  await page.waitForTimeout(150);
  await touch('touchEnd');
}

export async function tap(phone, id) {
  await phone.page.touchscreen.tap(...(await phone.at(id)));
  await phone.ready();
}
