// The built page, as a reader meets it on a desktop. Clicks are placed for a window of 940 × 666.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  closeBrowser,
  figures,
  isShown,
  newTab,
  ORIGIN,
  pixelsOf,
  ROOT,
  scrollOf,
  SITE,
  textOf,
  until,
  untilAt,
  visit,
} from "./browser.js";

const GREEN = 0x6cf09a;
const BLUE = 0x3f8cff;
const INK = 0xeef1f5;
const LESSONS = readdirSync(join(ROOT, "assets", "lessons")).length;
/** Below the figures, and above the hint and the legend. */
const FIELD = { left: 0, right: 1, top: 0.3, bottom: 0.65 };

after(closeBrowser);

test("the page is at most 1.3 MB compressed, and has no path of this machine", () => {
  const files = readdirSync(SITE).map((name) => readFileSync(join(SITE, name)));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert.ok(bytes <= 1_300_000, `${bytes} bytes`);
  assert.ok(!files.some((file) => file.includes(ROOT) || file.includes(".cargo/registry")));
});

test("the licences name the crates that the page is made of", () => {
  const headings = readFileSync(join(SITE, "licences.txt"), "utf8").match(/^# .*/gm).join();
  for (const name of ["lerplab", "miniquad", "macroquad", "serde", "glam", "fontdue", "toml"]) {
    assert.ok(headings.includes(name), name);
  }
});

test("every lesson draws, and has its caption as text", async (t) => {
  const page = await newTab(t);
  await visit(page, "");
  for (let number = 1; number <= LESSONS; number++) {
    await untilAt(page, `?lesson=${number}`);
    const colour = { 1: GREEN, [LESSONS]: INK }[number] ?? BLUE;
    assert.ok((await pixelsOf(page, colour)).count > 400, `lesson ${number}`);

    const caption = await textOf(page, "#caption");
    const written = await textOf(page, `article h2:nth-of-type(${number}) + p`);
    assert.ok(caption.length > 20 && written.includes(caption), caption);
    await page.keyboard.press("Enter");
  }
});

test("the arrows move player 1, and W, A, S and D move player 2", async (t) => {
  const page = await newTab(t);
  await visit(page, "?play");
  const left = { ...FIELD, right: 1 / 3 };
  const right = { ...FIELD, left: 2 / 3, bottom: 0.75 };

  const start = await pixelsOf(page, GREEN, left);
  await page.keyboard.down("ArrowRight");
  await until("player 1", async () => (await pixelsOf(page, GREEN, left)).x > start.x + 0.05);
  await page.keyboard.up("ArrowRight");
  await until("an input lag", async () => /1: input lag \d+ ms/.test(await figures(page)));

  await page.keyboard.down("KeyW");
  const first = await until("player 2's green", async () => (await pixelsOf(page, GREEN, right)).y);
  await until("player 2", async () => (await pixelsOf(page, GREEN, right)).y < first - 0.02);
});

test("a slider changes a figure, and the address then restores that state", async (t) => {
  const page = await newTab(t);
  await visit(page, "?lesson=5&lang=ja&theme=light&at=9");
  const before = await figures(page);

  await page.mouse.move(600, 644);
  await page.mouse.down();
  await page.mouse.move(5, 644, { steps: 4 });
  await page.mouse.up();
  const link = "?lesson=5&jitter=0&lang=ja&theme=light&at=9";
  await untilAt(page, link);
  assert.notDeepEqual(before, ["速度むら 0.0 %"]);
  assert.deepEqual(await figures(page), ["速度むら 0.0 %"]);

  await visit(page, link);
  assert.deepEqual(await figures(page), ["速度むら 0.0 %"]);
  assert.ok((await pixelsOf(page, 0xffffff)).count > 300_000);
  assert.equal(await page.$eval("html", (html) => html.lang), "ja");
  assert.equal(await page.$eval("article h2 a", (a) => a.search), "?lesson=1&lang=ja&theme=light");
});

test("the same scenario gives the same figures as on the desktop", async (t) => {
  const addresses = [
    "play&pane=mode=lerp&pane=mode=adaptive&link=awful&seed=7&keys=none:3,down+left:1,right:3&at=6.5",
    "play&movement=car&mode=predict&link=4g&collide&bots=3&keys=none:1,up+left:5&at=5.5",
    "play&motion=ball&watch=motion1&send=surprise&mode=adaptive&link=wifi&keys=none:20&at=18",
  ];
  for (let number = 1; number < LESSONS; number++) {
    addresses.push(`lesson=${number}&at=11.1`);
  }
  const page = await newTab(t);
  const figuresByAddress = {};
  for (const address of addresses) {
    await visit(page, `?${address}`);
    figuresByAddress[address] = await figures(page);
    assert.match(figuresByAddress[address][0], /\d/);
  }

  const env = { ...process.env, LERPLAB_PAGE_FIGURES: JSON.stringify(figuresByAddress) };
  const name = "web::tests::the_desktop_has_the_figures_that_the_page_had";
  const output = execFileSync(
    "cargo",
    ["test", "--locked", "--lib", "--", "--ignored", "--exact", name],
    { cwd: ROOT, env },
  );
  assert.match(output.toString(), /1 passed/);
});

test("down scrolls past a lesson, and moves the square once the reader has taken over", async (t) => {
  const page = await newTab(t);
  await visit(page, "?lesson=1&at=3");
  await page.keyboard.press("ArrowDown");
  await until("the page to scroll", () => scrollOf(page));
  assert.match(await textOf(page, "#caption"), /^Green obeys/);

  await visit(page, "?lesson=2&at=3");
  await page.keyboard.press("ArrowRight");
  await until("the reader's turn", async () => /^Drag/.test(await textOf(page, "#caption")));
  for (const key of ["ArrowDown", " ", "PageDown"]) {
    await page.keyboard.press(key);
  }
  await untilAt(page, "?lesson=3");
  assert.equal(await scrollOf(page), 0);
});

test("in a blog's iframe it is the picture alone, and takes no focus, scroll or history", async (t) => {
  const page = await newTab(t);
  await page.goto(`${ORIGIN}/blog.html`);
  const frame = page.frames()[1];
  await until("the script", () => frame.$eval("canvas", (canvas) => canvas.tabIndex === 0));
  assert.equal(await scrollOf(page), 0);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");

  await page.$eval("iframe", (iframe) => iframe.scrollIntoView());
  await until("the picture", async () => !(await isShown(frame, "#loading")));
  const sizes = await frame.evaluate(() => [
    document.querySelector("canvas").height,
    document.documentElement.scrollHeight,
  ]);
  assert.deepEqual(sizes, [540, 540]);
  assert.ok((await pixelsOf(frame, BLUE)).count > 400);

  const entries = await page.evaluate(() => history.length);
  await page.mouse.click(400, 200);
  await page.keyboard.press("Enter");
  await untilAt(frame, "?lesson=6&embed");
  assert.equal(await page.evaluate(() => history.length), entries);
});

test("the canvas has the screen's own pixels, at any ratio and after a change of it", async (t) => {
  const page = await newTab(t, { deviceScaleFactor: 1.25 });
  await visit(page, "?lesson=21");
  const hasPixels = (ratio) =>
    page.$eval("canvas", (it, ratio) => it.width === Math.round(it.clientWidth * ratio), ratio);
  assert.ok(await hasPixels(1.25));

  await page.setViewport({ width: 801, height: 600, deviceScaleFactor: 1.5 });
  await until("the new width", () => hasPixels(1.5));
});

test("after an hour in a hidden tab it goes on where it was, with no key stuck", async (t) => {
  const page = await newTab(t);
  // A headless tab is never hidden, so this holds its frames back as a browser would.
  await page.evaluateOnNewDocument(() => {
    const request = requestAnimationFrame;
    let timeHiddenMs = 0;
    let shown = Promise.resolve();
    window.requestAnimationFrame = (callback) =>
      shown.then(() => request((time) => callback(time + timeHiddenMs)));
    const setHidden = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    window.hideForAnHour = () => {
      setHidden(true);
      shown = new Promise((resolve) => setTimeout(resolve, 300)).then(() => {
        timeHiddenMs += 3_600_000;
        setHidden(false);
      });
      return shown;
    };
  });
  await visit(page, "?play&mode=snap&link=none");
  const left = { ...FIELD, right: 1 / 3 };
  // The key's release goes to whatever hid the tab.
  await page.keyboard.down("ArrowLeft");
  await until("an input lag", async () => /1: input lag \d+ ms/.test(await figures(page)));
  await page.evaluate(() => window.hideForAnHour());

  const pad = { left: 0.2, right: 0.33, top: 0.08, bottom: 0.14 };
  await until("the key's release", async () => (await pixelsOf(page, INK, pad)).count === 0);
  const start = await pixelsOf(page, GREEN, left);
  await page.keyboard.down("ArrowRight");
  await until("player 1", async () => (await pixelsOf(page, GREEN, left)).x > start.x + 0.02);
  assert.equal((await figures(page))[0], "Player 1: sync delay 50 ms");
});

test("without WebGL it says so, and the lessons can still be read", async (t) => {
  const page = await newTab(t);
  await page.evaluateOnNewDocument(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await visit(page, "?lesson=3");
  assert.match(await textOf(page, "[role=alert]"), /needs WebGL/);
  assert.match(await textOf(page, "article"), new RegExp(`${LESSONS}. What to use when`));
});
