// The page on a small phone held upright. Touches are placed for its 375 × 553.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  closeBrowser,
  IS_FIREFOX,
  newTab,
  pixelsOf,
  scrollOf,
  searchOf,
  textOf,
  until,
  untilAt,
  visit,
} from "./browser.js";

const PHONE = { width: 375, height: 553, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const GREEN = 0x6cf09a;
const PLACES = {
  slider: [60, 493],
  next: [315, 530],
  timeBar: [180, 443],
  field: [130, 240],
  rightArrow: [142, 530],
};

after(closeBrowser);

/** Firefox's driver has no phone, but it can still send touches. */
const newPhone = (t) =>
  newTab(t, IS_FIREFOX ? { width: PHONE.width, height: PHONE.height } : PHONE);

async function drag(page, [x, y], [across, down]) {
  const finger = await page.touchscreen.touchStart(x, y);
  for (const part of [0.25, 0.5, 0.75, 1]) {
    await finger.move(x + part * across, y + part * down);
  }
  await finger.end();
}

/** Whatever a touch has done shows in the address and the text by then. */
async function settle(page) {
  await page.evaluate(async () => {
    const end = performance.now() + 600;
    for (let frames = 0; frames < 5 || performance.now() < end; frames++) {
      await new Promise(requestAnimationFrame);
    }
  });
}

test("a lesson fits the screen, and a view that needs more room makes the page longer", async (t) => {
  const page = await newPhone(t);
  const bottomOf = () => page.$eval("canvas", (canvas) => canvas.getBoundingClientRect().bottom);
  await visit(page, "?play&lanes");
  await until("the lanes' room", async () => (await bottomOf()) > 2 * PHONE.height);

  await page.keyboard.press("Enter");
  await until("the lesson to fit", async () => (await bottomOf()) === PHONE.height);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width);
});

test("a vertical swipe over any kind of control only scrolls", async (t) => {
  const page = await newPhone(t);
  // On a busy machine, the driver's finger is slow enough to count as holding an arrow.
  await page.evaluateOnNewDocument(() => {
    const schedule = setTimeout;
    window.setTimeout = (callback, ms, ...rest) => schedule(callback, 20 * ms, ...rest);
  });
  for (const [name, place] of Object.entries(PLACES)) {
    // A tap on this lesson's field shoots.
    const search = name === "field" ? "?lesson=16&at=5" : "?lesson=5&at=5";
    await visit(page, search);
    const caption = await textOf(page, "#caption");
    await page.evaluate(() => scrollTo(0, 0));
    await settle(page);

    await drag(page, place, [12, -160]);
    await settle(page);
    assert.equal(await searchOf(page), search, name);
    assert.equal(await textOf(page, "#caption"), caption, name);
    // Touches from Firefox's driver reach the page, but never scroll it.
    assert.ok(IS_FIREFOX || (await scrollOf(page)) > 0, name);
  }
});

test("a tap presses, a sideways drag moves a slider, and a held arrow moves the square", async (t) => {
  const page = await newPhone(t);
  await visit(page, "?lesson=4&at=5");
  await page.touchscreen.tap(...PLACES.next);
  await untilAt(page, "?lesson=5");

  await visit(page, "?lesson=1&at=3");
  await drag(page, PLACES.next, [-80, 4]);
  await drag(page, PLACES.slider, [310, 10]);
  await untilAt(page, "?lesson=1&latency=300&at=3");
  await page.touchscreen.tap(...PLACES.timeBar);
  await until("another moment", async () => /at=[4-9]/.test(await searchOf(page)));

  await visit(page, "?lesson=1&at=3");
  const start = await pixelsOf(page, GREEN, { left: 0, right: 1, top: 0.35, bottom: 0.7 });
  const finger = await page.touchscreen.touchStart(...PLACES.rightArrow);
  await until("green to move", async () => {
    const { x } = await pixelsOf(page, GREEN, { left: 0, right: 1, top: 0.35, bottom: 0.7 });
    return x > start.x + 0.2;
  });
  await finger.end();

  await visit(page, "?lesson=16&at=5");
  await settle(page);
  await page.touchscreen.tap(...PLACES.field);
  await untilAt(page, "?lesson=16");
});
