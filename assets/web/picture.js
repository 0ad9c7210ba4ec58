// Runs lerplab.wasm in the canvas. miniquad's gl.js gives it WebGL, and this file all the rest.
// src/web/browser.rs is the other end of its messages.
//
// gl.js has listeners of its own, which are not used. They would take Tab, F5, the wheel and every
// swipe from the browser, and miss a button that is let go outside the picture.

import { connectKeys } from "./keys.js";
import { connectMouse } from "./mouse.js";
import { connectTouch } from "./touch.js";

/** @typedef {import("./address.js").Pair} Pair */

/**
 * What is on show.
 * @typedef {object} Report
 * @property {Pair[]} address
 * @property {string[]} ignored
 * @property {{title: string, caption: string, figures: string[]}} transcript
 * @property {boolean} is_played
 * @property {number} min_height_px
 */

/** @typedef {{report: Report} | {bad_address: Record<string, string>} | {failure: string}} Message */

/** What the program reads in each frame. */
const toProgram = { pixel_ratio: 0, request: {}, request_number: 0 };
let hasNewRequest = false;

/**
 * The picture does it in its next frame. The first request must be an `open`.
 * @param {{open: Pair[]} | {set: Pair[]}} request
 * @returns {void}
 */
export function ask(request) {
  toProgram.request = request;
  toProgram.request_number += 1;
  hasNewRequest = true;
}

/**
 * This must come before `runPicture`, since the first call for a context sets its options.
 * @param {HTMLCanvasElement} canvas
 * @returns {boolean} False if there is no WebGL.
 */
export function openWebGl(canvas) {
  // The program smooths its own edges, and nothing is to show through them.
  return canvas.getContext("webgl", { alpha: false, antialias: false }) !== null;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(message: Message) => void} onMessage
 * @returns {Promise<void>} It lasts until the canvas is hidden, and is rejected on any failure.
 */
export async function runPicture(canvas, onMessage) {
  let isPlayed = false;
  let frameTimeMs = performance.now();
  Object.assign(importObject.env, {
    setup_canvas_size: () => fitToDevicePixels(canvas),
    run_animation_loop: () => {},
    // The frame's own time is even. A clock that is read during the frame would add wobble.
    now: () => frameTimeMs / 1000,
    sapp_set_clipboard: (/** @type {number} */ start, /** @type {number} */ length) => {
      const bytes = new Uint8Array(wasm_memory.buffer, start, length);
      const message = JSON.parse(new TextDecoder().decode(bytes));
      isPlayed = message.report?.is_played;
      // The program is in mid-frame, and would panic if the answer sent it an event.
      queueMicrotask(() => onMessage(message));
    },
  });
  const program = await loadProgram();

  sendChanges(program);
  program.main();
  connectKeys(canvas, program, () => isPlayed);
  connectMouse(canvas, program);
  connectTouch(canvas, program);

  // A hidden tab gets no frames. The world is in virtual time, so it simply waits.
  while (!canvas.hidden) {
    frameTimeMs = await new Promise(requestAnimationFrame);
    sendChanges(program);
    if (fitToDevicePixels(canvas)) {
      program.resize(canvas.width, canvas.height);
    }
    program.frame();
  }
}

/**
 * It is not streamed, since that needs a host that knows the media type of wasm.
 * @returns {Promise<Miniquad>}
 */
async function loadProgram() {
  const response = await fetch("lerplab.wasm");
  if (!response.ok) {
    throw new Error(`lerplab.wasm could not be loaded (HTTP ${response.status})`);
  }
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), importObject);
  wasm_exports = /** @type {Miniquad} */ (instance.exports);
  wasm_memory = wasm_exports.memory;
  return wasm_exports;
}

/**
 * @param {Miniquad} program
 * @returns {void}
 */
function sendChanges(program) {
  if (!hasNewRequest && toProgram.pixel_ratio === devicePixelRatio) {
    return;
  }
  hasNewRequest = false;
  toProgram.pixel_ratio = devicePixelRatio;
  const bytes = new TextEncoder().encode(JSON.stringify(toProgram));
  const start = program.allocate_vec_u8(bytes.length);
  new Uint8Array(program.memory.buffer, start, bytes.length).set(bytes);
  program.on_clipboard_paste(start, bytes.length);
}

/**
 * Gives the canvas one pixel for each of the screen's, so that nothing is resampled. The browser
 * rounds each edge, and not the size.
 * @param {HTMLCanvasElement} canvas
 * @returns {boolean} Whether its size has changed.
 */
function fitToDevicePixels(canvas) {
  const box = canvas.getBoundingClientRect();
  const width = devicePixelsIn(box.left + scrollX, box.width);
  const height = devicePixelsIn(box.top + scrollY, box.height);
  if (width === canvas.width && height === canvas.height) {
    return false;
  }
  canvas.width = width;
  canvas.height = height;
  return true;
}

/**
 * @param {number} start In CSS pixels, as is `length`.
 * @param {number} length
 * @returns {number} At least 1.
 */
function devicePixelsIn(start, length) {
  const first = Math.round(start * devicePixelRatio);
  const last = Math.round((start + length) * devicePixelRatio);
  return Math.max(last - first, 1);
}
