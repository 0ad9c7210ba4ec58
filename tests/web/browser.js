// Serves target/web on loopback, and opens it in the browser that PAGE_BROWSER names: chromium or firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export const ROOT = join(import.meta.dirname, "..", "..");
export const SITE = join(ROOT, "target", "web");
export const IS_FIREFOX = process.env.PAGE_BROWSER === "firefox";

// A careless host: the page is in a folder, wasm has no media type, and scripts are plain text.
const TYPES = {
  ".html": "text/html",
  ".js": "text/plain",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const BLOG = `<!doctype html><link rel="icon" href="lerplab/icon.svg"><body style="height: 4000px">
  <iframe src="lerplab/?lesson=5&embed" width="800" height="540" style="margin-top: 2000px"></iframe>`;

const server = createServer({ maxHeaderSize: 1 << 20 }, async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  const name = path.endsWith("/") ? "index.html" : basename(path);
  const body = name === "blog.html" ? BLOG : await readFile(join(SITE, name)).catch(() => null);
  response.writeHead(body ? 200 : 404, {
    "content-type": TYPES[extname(name)] ?? "application/octet-stream",
  });
  response.end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const ORIGIN = `http://127.0.0.1:${server.address().port}`;

const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" });
const CHROMIUM = () => ({
  executablePath: process.env.CHROMIUM ?? onPath("chromium").trim(),
  // Chromium does not start as root with its sandbox.
  args: ["--enable-unsafe-swiftshader", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
});
// Without a graphics card, Firefox has WebGL only on a display, which may be Xvfb.
const FIREFOX = () => ({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? onPath("firefox-esr").trim(),
  headless: false,
  extraPrefsFirefox: { "webgl.force-enabled": true, "dom.w3c_touch_events.enabled": 1 },
});
const browser = await puppeteer.launch(IS_FIREFOX ? FIREFOX() : CHROMIUM());

export async function closeBrowser() {
  await browser.close();
  server.close();
}

export async function openTab(viewport = {}) {
  const page = await browser.newPage();
  await page.setViewport({ width: 940, height: 666, ...viewport });
  return page;
}

/** A tab that closes with the test, and fails it on a console error or a request to another host. */
export async function newTab(test, viewport = {}) {
  const page = await openTab(viewport);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  const isLocal = (url) => url.startsWith(ORIGIN) || url.startsWith("data:");
  page.on("request", (request) => isLocal(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Returns once the picture runs, or the page has said why it does not. */
export async function visit(page, search) {
  await page.goto(`${ORIGIN}/lerplab/${search}`);
  await until("the page", async () => !(await isShown(page, "#loading")));
}

export const searchOf = (page) => page.evaluate(() => location.search);
export const scrollOf = (page) => page.evaluate(() => scrollY);
export const textOf = (page, selector) => page.$eval(selector, (element) => element.innerText);
export const isShown = (page, selector) => page.$eval(selector, (it) => it.checkVisibility());
export const figures = async (page) => (await textOf(page, "#figures")).split("\n");

/** Asks until the answer is truthy, and returns it. */
export async function until(what, ask) {
  const deadline = Date.now() + 30_000;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
    await sleep(50);
  }
  assert.fail(`timed out waiting for ${what}`);
}

export function untilAt(page, search) {
  return until(search, async () => (await searchOf(page)) === search);
}

/**
 * The count and the centre of the next frame's pixels of one colour, within a part of the picture.
 * The part and the centre are in fractions of the picture.
 */
export function pixelsOf(page, rgb, part = { left: 0, right: 1, top: 0, bottom: 1 }) {
  const count = async ([rgb, part]) => {
    // The picture's own request for this frame came first, so it has been drawn and not yet cleared.
    await new Promise(requestAnimationFrame);
    const picture = document.querySelector("canvas");
    const { width, height } = picture;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(picture, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);

    const sums = { count: 0, x: 0, y: 0 };
    for (let y = Math.floor(part.top * height); y < part.bottom * height; y++) {
      for (let x = Math.floor(part.left * width); x < part.right * width; x++) {
        const index = 4 * (y * width + x);
        if (((data[index] << 16) | (data[index + 1] << 8) | data[index + 2]) === rgb) {
          sums.count += 1;
          sums.x += x / width;
          sums.y += y / height;
        }
      }
    }
    return { count: sums.count, x: sums.x / sums.count, y: sums.y / sums.count };
  };
  return page.evaluate(count, [rgb, part]);
}
