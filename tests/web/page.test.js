// The built page, as a reader meets it. Clicks are placed from the picture's bottom corners.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { figures, newTab, ORIGIN, pixelsOf, ROOT, SITE, until, visit } from "./browser.js";

const GREEN = 0x6cf09a;
const BLUE = 0x3f8cff;
const INK = 0xeef1f5;
const LESSONS = readdirSync(join(ROOT, "assets", "lessons")).length;
const PHONE = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
/** Below the figures, and above the hint and the legend. */
const FIELD = { left: 0, right: 1, top: 0.3, bottom: 0.65 };

const searchOf = (page) => page.evaluate(() => location.search);
const scrollOf = (page) => page.evaluate(() => scrollY);

test("the page is at most 1.3 MB compressed, and has no path of this machine", () => {
  const files = readdirSync(SITE).map((name) => readFileSync(join(SITE, name)));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert.ok(bytes <= 1_300_000, `${bytes} bytes`);
  assert.ok(!files.some((file) => file.includes(ROOT) || file.includes(".cargo/registry")));
});

test("every lesson draws, and has its caption as text", async (t) => {
  const page = await newTab(t);
  await visit(page, "");
  for (let number = 1; number <= LESSONS; number++) {
    await until(`lesson ${number}`, async () => (await searchOf(page)) === `?lesson=${number}`);
    const colour = { 1: GREEN, [LESSONS]: INK }[number] ?? BLUE;
    assert.ok((await pixelsOf(page, colour)).count > 400, `lesson ${number}`);

    const caption = await page.locator("#caption").textContent();
    const written = await page
      .locator("article h2 + p")
      .nth(number - 1)
      .innerText();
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

test("on an upright phone, a finger moves the square and drags the slider, and a swipe scrolls", async (t) => {
  const page = await newTab(t, PHONE);
  await visit(page, "?lesson=1&at=2");
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y]) => ({ x, y })),
    });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

  const start = await pixelsOf(page, GREEN, FIELD);
  await touch("touchStart", [142, 696]);
  await until("green to move", async () => (await pixelsOf(page, GREEN, FIELD)).x > start.x + 0.2);
  await touch("touchEnd");

  await touch("touchStart", [240, 658]);
  for (const x of [280, 330, 385]) {
    await touch("touchMove", [x, 658]);
  }
  await touch("touchEnd");
  await until("the address", async () => (await searchOf(page)) === "?lesson=1&latency=300");

  await touch("touchStart", [200, 450]);
  for (const y of [400, 300, 200]) {
    await touch("touchMove", [200, y]);
  }
  await touch("touchEnd");
  await until("the page to scroll", () => scrollOf(page));
});

test("a slider changes a figure, and the address then restores that state", async (t) => {
  const page = await newTab(t);
  await visit(page, "?lesson=5&lang=ja&theme=light&at=9&fbclid=1");
  const before = await figures(page);

  await page.mouse.move(600, 644);
  await page.mouse.down();
  await page.mouse.move(-20, 644, { steps: 4 });
  await page.mouse.up();
  const link = "?lesson=5&jitter=0&lang=ja&theme=light&at=9";
  await until("the address", async () => (await searchOf(page)) === link);
  assert.notDeepEqual(before, ["速度むら 0.0 %"]);
  assert.deepEqual(await figures(page), ["速度むら 0.0 %"]);

  await visit(page, link);
  assert.deepEqual(await figures(page), ["速度むら 0.0 %"]);
  assert.ok((await pixelsOf(page, 0xffffff)).count > 300_000);
  assert.equal(await page.getAttribute("html", "lang"), "ja");
  assert.equal(await page.getAttribute("article h2 a", "href"), "?lesson=1&lang=ja&theme=light");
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

test("a bad or oversized address gets a plain message, and its text stays text", async (t) => {
  const page = await newTab(t);
  const markup = "<img src=x onerror=alert(1)>";
  for (const [search, cause] of [
    ["?lesson=99", "`99` is not a whole number from 1 to"],
    [`?play&mode=${encodeURIComponent(markup)}`, markup],
    ["?title=100%", "write %25"],
    [`?title=${"a".repeat(50_000)}`, "longer than 2000 characters"],
  ]) {
    await visit(page, search);
    const message = await page.getByRole("alert").innerText();
    assert.ok(
      message.includes("This address cannot be opened") && message.includes(cause),
      message,
    );
    assert.ok(await page.locator("canvas").isHidden());
    assert.equal(await searchOf(page), search);
  }

  await visit(page, `?play&caption=${encodeURIComponent(markup)}`);
  assert.equal(await page.locator("#caption").textContent(), markup);
  assert.equal(await page.locator("img").count(), 0);
});

test("keys scroll the page only while the picture does not have the focus", async (t) => {
  const page = await newTab(t);
  await visit(page, "?lesson=1");
  for (const key of ["ArrowDown", "Space", "End", "PageDown"]) {
    await page.keyboard.press(key);
  }
  await until("the next lesson", async () => (await searchOf(page)) === "?lesson=2");
  assert.equal(await scrollOf(page), 0);

  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowDown");
  await until("the page to scroll", () => scrollOf(page));
});

test("in a blog's iframe it is the picture alone, and takes neither the focus nor the scroll", async (t) => {
  const page = await newTab(t);
  await page.goto(`${ORIGIN}/blog.html`);
  const frame = page.frames()[1];
  await frame.waitForFunction(() => document.querySelector("canvas").tabIndex === 0);
  assert.equal(await scrollOf(page), 0);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");

  await page.locator("iframe").scrollIntoViewIfNeeded();
  await frame.locator("#loading").waitFor({ state: "hidden" });
  const sizes = await frame.evaluate(() => [
    document.querySelector("canvas").height,
    document.documentElement.scrollHeight,
  ]);
  assert.deepEqual(sizes, [540, 540]);
  assert.ok((await pixelsOf(frame, BLUE)).count > 400);
});

test("the canvas has the screen's own pixels, at any ratio and after a change of it", async (t) => {
  const page = await newTab(t, { deviceScaleFactor: 1.25 });
  await visit(page, "?lesson=17");
  const widthOf = () => page.evaluate(() => document.querySelector("canvas").width);
  assert.equal(await widthOf(), 1175);

  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setDeviceMetricsOverride", {
    width: 801,
    height: 600,
    deviceScaleFactor: 1.5,
    mobile: false,
  });
  await until("the new width", async () => (await widthOf()) === 1202);
});

test("after an hour in a hidden tab it goes on where it was, with no key stuck", async (t) => {
  const page = await newTab(t);
  // A headless tab is never hidden, so this holds its frames back as a browser would.
  await page.addInitScript(() => {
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
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await visit(page, "?lesson=3");
  assert.match(await page.getByRole("alert").innerText(), /needs WebGL/);
  assert.equal(await page.locator("article h2:visible").count(), LESSONS);
});
