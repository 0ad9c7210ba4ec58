// Serves target/web on loopback, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "..", "..");
export const SITE = join(ROOT, "target", "web");

// A plain host: the page is in a folder, and wasm has no media type of its own.
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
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

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** A tab that closes with the test, and fails it on a console error or a request to another host. */
export async function newTab(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 940, height: 666 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on("request", (request) => request.url().startsWith(ORIGIN) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Returns once the picture runs, or the page has said why it does not. */
export async function visit(page, search) {
  await page.goto(`${ORIGIN}/lerplab/${search}`);
  await page.locator("#loading").waitFor({ state: "hidden" });
}

export async function figures(page) {
  return (await page.locator("#figures").textContent()).split("\n");
}

/** Asks until the answer is truthy, and returns it. */
export async function until(what, ask) {
  const deadline = Date.now() + 30_000;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.fail(`timed out waiting for ${what}`);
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
