// Gives the picture a finger's taps, holds and sideways drags. Any other touch only scrolls.
//
// So a finger that lands does nothing yet. If it stays or goes sideways, it takes hold of the arrow
// or the slider under it. Only if it lifts where it landed does it press.

import { LEFT_BUTTON, pixelOf } from "./mouse.js";

/** As long as iOS waits to see whether a touch in a list is a swipe. */
const HOLD_MS = 150;
/** A browser begins to scroll within this many CSS pixels. */
const SLOP = 16;
/** A finger that lands this soon after the page has moved is there to stop it. */
const COASTING_MS = 100;
/** miniquad's phase for a touch that begins. */
const TOUCH_BEGAN = 10;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Miniquad} program
 * @returns {void}
 */
export function connectTouch(canvas, program) {
  /** @type {{landing: PointerEvent, holdTimer: number, isDragging: boolean} | undefined} */
  let finger;
  let lastScrollMs = -Infinity;

  /** @type {(landing: PointerEvent) => void} */
  const grab = (landing) => program.touch(TOUCH_BEGAN, 0, ...pixelOf(landing, canvas));
  /** @type {(event: PointerEvent) => void} */
  const release = (event) => {
    if (event.pointerId === finger?.landing.pointerId) {
      clearTimeout(finger.holdTimer);
      finger = undefined;
      program.mouse_up(...pixelOf(event, canvas), LEFT_BUTTON);
    }
  };

  addEventListener("scroll", (event) => (lastScrollMs = event.timeStamp));
  canvas.addEventListener("pointerdown", (event) => {
    const isCoasting = event.timeStamp - lastScrollMs < COASTING_MS;
    if (event.pointerType !== "mouse" && event.isPrimary && !isCoasting) {
      finger = { landing: event, holdTimer: setTimeout(grab, HOLD_MS, event), isDragging: false };
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== finger?.landing.pointerId) {
      return;
    }
    const across = Math.abs(event.clientX - finger.landing.clientX);
    const down = Math.abs(event.clientY - finger.landing.clientY);
    if (finger.isDragging) {
      program.mouse_move(...pixelOf(event, canvas));
    } else if (down > SLOP && down >= across) {
      release(event);
    } else if (across > SLOP) {
      clearTimeout(finger.holdTimer);
      finger.isDragging = true;
      grab(finger.landing);
      program.mouse_move(...pixelOf(event, canvas));
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId === finger?.landing.pointerId && !finger.isDragging) {
      canvas.focus({ preventScroll: true });
      program.mouse_down(...pixelOf(finger.landing, canvas), LEFT_BUTTON);
    }
    release(event);
  });
  // The browser has taken the touch, to scroll or to zoom.
  canvas.addEventListener("pointercancel", release);
  // A finger that holds an arrow is not asking for a menu.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
