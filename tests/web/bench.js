// How long the page takes to answer a step of each lesson's control, at the lesson's last moment.
// It plays the whole lesson again to do so. Build the page first, and then: node tests/web/bench.js

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { closeBrowser, openTab, ROOT, searchOf, until, visit } from "./browser.js";

const TARGET_MS = 50;
const STEPS = 9;
/** Two places on the control, which give different values in every lesson. */
const CONTROL = { xs: [360, 660], y: 644 };

const page = await openTab();
// Each frame's work is done in the microtasks that follow its callback.
await page.evaluateOnNewDocument(() => {
  const request = requestAnimationFrame;
  window.longestFrameMs = 0;
  window.requestAnimationFrame = (callback) => {
    let start;
    request((time) => {
      start = performance.now();
      callback(time);
    });
    request(() => {
      window.longestFrameMs = Math.max(window.longestFrameMs, performance.now() - start);
    });
  };
});

const folder = join(ROOT, "assets", "lessons");
let slowestMs = 0;
for (const [index, name] of readdirSync(folder).entries()) {
  const lesson = readFileSync(join(folder, name), "utf8");
  if (!/^control = /m.test(lesson)) {
    continue;
  }
  await visit(page, `?lesson=${index + 1}&at=${lesson.match(/^duration = (.*)/m)[1]}`);
  const timesMs = [];
  // The first may be to the value in force, and is not counted.
  await page.mouse.click(CONTROL.xs[1], CONTROL.y);
  for (let step = 0; step < STEPS; step++) {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const before = await searchOf(page);
    await page.evaluate(() => (window.longestFrameMs = 0));
    await page.mouse.click(CONTROL.xs[step % 2], CONTROL.y);
    await until("the new value", async () => (await searchOf(page)) !== before);
    timesMs.push(await page.evaluate(() => window.longestFrameMs));
  }
  const medianMs = timesMs.sort((a, b) => a - b)[(STEPS - 1) / 2];
  slowestMs = Math.max(slowestMs, medianMs);
  console.log(`${name.padEnd(28)}${medianMs.toFixed(0).padStart(4)} ms`);
}
console.log(`the slowest takes ${slowestMs.toFixed(0)} ms, and the target is ${TARGET_MS}`);
process.exitCode = slowestMs <= TARGET_MS ? 0 : 1;
await closeBrowser();
