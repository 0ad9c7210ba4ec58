// Links that have been through other sites, bad addresses, and the browser's Back and Forward.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  closeBrowser,
  isShown,
  newTab,
  scrollOf,
  searchOf,
  textOf,
  until,
  untilAt,
  visit,
} from "./browser.js";

after(closeBrowser);

async function go(page, entries, search) {
  await page.evaluate((entries) => history.go(entries), entries);
  await untilAt(page, search);
}

const untilTitled = (page, title) =>
  until(title, async () => (await textOf(page, "#title")) === title);

test("a name that the page does not know is ignored, with a notice", async (t) => {
  const page = await newTab(t);
  for (const [search, names] of [
    ["?lesson=5&trk=x&source=a&si=b&_ga=1.2&igsh=c%3D%3D", "trk, source, si, _ga, igsh"],
    ["?jiter=10&Lesson=5", "jiter"],
    [`?lesson=5&ref=100%&long=${"a".repeat(5000)}`, "ref, long"],
    ["?lesson=5?utm_source=x&amp;utm_medium=y", "utm_source, utm_medium"],
    ["?lesson=5&%3Cimg%20src=x%3E", "<img src"],
  ]) {
    await visit(page, search);
    await untilAt(page, "?lesson=5");
    assert.ok(await isShown(page, "canvas"));
    assert.equal(await textOf(page, "[role=status]"), `Ignored in the address: ${names}`);
  }
  await page.keyboard.press("Enter");
  await untilAt(page, "?lesson=6");
  assert.ok(!(await isShown(page, "[role=status]")));
});

test("embed can be turned off, and has its notice too", async (t) => {
  const page = await newTab(t);
  for (const [search, isEmbedded] of [
    ["?embed&x", true],
    ["?embed=true&x", true],
    ["?embed=false&x", false],
  ]) {
    await visit(page, search);
    assert.equal(await isShown(page, "h1"), !isEmbedded, search);
    assert.ok(await isShown(page, "[role=status]"), search);
  }
});

test("a bad value gets its cause in the page's language, and its text stays text", async (t) => {
  const page = await newTab(t);
  const markup = "<img src=x onerror=alert(1)>";
  for (const [search, cause] of [
    ["?lesson=99", "`99` is not a whole number from 1 to"],
    [`?play&mode=${encodeURIComponent(markup)}`, markup],
    [`?title=${"a".repeat(50_000)}`, "longer than 2000 characters"],
    ["?play&latency=x&lang=ja", "latency に指定できるのは、0 から 2000 までの数です。"],
  ]) {
    await visit(page, search);
    const message = await textOf(page, "[role=alert]");
    assert.ok(message.includes(cause), message);
    assert.ok(!(await isShown(page, "canvas")));
    assert.equal(await searchOf(page), search);
  }

  await visit(page, `?play&caption=${encodeURIComponent(markup)}`);
  assert.equal(await textOf(page, "#caption"), markup);
  assert.equal(await page.$("img"), null);
});

test("Back and Forward follow the lessons, and keep the language and the theme", async (t) => {
  const page = await newTab(t);
  await visit(page, "");
  for (let presses = 0; presses < 4; presses++) {
    await page.keyboard.press("Enter");
  }
  await untilAt(page, "?lesson=5");
  await page.click("#lang");
  await untilAt(page, "?lesson=5&lang=ja");
  await page.click("#theme");
  await untilAt(page, "?lesson=5&lang=ja&theme=light");

  await go(page, -1, "?lesson=4&lang=ja&theme=light");
  await untilTitled(page, "同期頻度と表示の遅れ");
  await go(page, -3, "?lesson=1&lang=ja&theme=light");
  await go(page, 4, "?lesson=5&lang=ja&theme=light");

  await page.click("article h2:nth-of-type(12) a");
  await untilTitled(page, "予測ならすぐ動く");
  assert.equal(await scrollOf(page), 0);
  await go(page, -1, "?lesson=5&lang=ja&theme=light");
  await untilTitled(page, "ジッタで速さにむらが出る");
});

test("a comparison is back after the tour, by Back or by Esc", async (t) => {
  const page = await newTab(t);
  const comparison = "?play&pane=mode=lerp&pane=mode=predict&latency=120";
  await visit(page, comparison);
  await page.keyboard.press("Enter");
  await untilAt(page, "?lesson=1");
  await go(page, -1, comparison);
  await until("the panes", async () => /^predict: /m.test(await textOf(page, "#figures")));

  await go(page, 1, "?lesson=1");
  await untilTitled(page, "The server decides");
  await page.keyboard.press("Escape");
  await untilAt(page, comparison);
});

test("a change of theme leaves the lesson playing where it was", async (t) => {
  const page = await newTab(t);
  // This lesson plays slowly, and has 17 s to go.
  await visit(page, "?lesson=14&at=2");
  await page.keyboard.press(" ");
  await untilAt(page, "?lesson=14");
  await page.click("#theme");
  await untilAt(page, "?lesson=14&theme=light");
  await page.keyboard.press(" ");
  const at = await until("a pause", async () => (await searchOf(page)).match(/at=(.*)/)?.[1]);
  assert.ok(Number(at) > 2, at);
});
