// Gives the picture its keys, its mouse and its touches.
//
// gl.js has listeners of its own, which are not used. They would take Tab, F5, the wheel and every
// swipe from the browser, and miss a button that is let go outside the picture.

const LEFT_BUTTON = 0;
/** miniquad's flag for Shift. */
const SHIFT = 1;
/** These would scroll the page or leave it, so they are kept from it while the picture has the focus. */
const SCROLLING_KEYS = /^(Arrow.*|Page.*|Home|End| |Backspace|\/)$/;
const BROWSER_KEYS = /^(Tab|F\d+)$/;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Miniquad} program
 * @returns {void}
 */
export function connectInput(canvas, program) {
  connectKeys(canvas, program);
  connectPointer(canvas, program);

  // No release comes for a key that is down when the focus leaves or the tab is hidden.
  canvas.addEventListener("focus", () => program.focus(true));
  canvas.addEventListener("blur", () => program.focus(false));
  document.addEventListener("visibilitychange", () => {
    program.focus(!document.hidden && document.activeElement === canvas);
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Miniquad} program
 * @returns {void}
 */
function connectKeys(canvas, program) {
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || BROWSER_KEYS.test(event.key)) {
      return;
    }
    if (SCROLLING_KEYS.test(event.key)) {
      event.preventDefault();
    }
    program.key_down(into_sapp_keycode(event.code), event.shiftKey ? SHIFT : 0, event.repeat);
    if (event.key.length === 1) {
      program.key_press(event.key.charCodeAt(0));
    }
  });
  canvas.addEventListener("keyup", (event) => program.key_up(into_sapp_keycode(event.code), 0));
}

/**
 * The first finger is a mouse.
 * @param {HTMLCanvasElement} canvas
 * @param {Miniquad} program
 * @returns {void}
 */
function connectPointer(canvas, program) {
  canvas.addEventListener("pointerdown", (event) => {
    if (event.isPrimary && event.button === LEFT_BUTTON) {
      canvas.focus({ preventScroll: true });
      canvas.setPointerCapture(event.pointerId);
      program.mouse_down(...pixelOf(event, canvas), LEFT_BUTTON);
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.isPrimary) {
      program.mouse_move(...pixelOf(event, canvas));
    }
  });
  // This follows a release, and also a swipe that the browser has taken for scrolling.
  canvas.addEventListener("lostpointercapture", (event) => {
    if (event.isPrimary) {
      program.mouse_up(...pixelOf(event, canvas), LEFT_BUTTON);
    }
  });
  // Or else whatever was last touched would stay lit.
  canvas.addEventListener("pointerleave", () => program.mouse_move(-1, -1));
  // A finger that holds an arrow is not asking for a menu.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * @param {PointerEvent} event
 * @param {HTMLCanvasElement} canvas
 * @returns {[x: number, y: number]}
 */
function pixelOf(event, canvas) {
  const box = canvas.getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * canvas.width;
  const y = ((event.clientY - box.top) / box.height) * canvas.height;
  return [x, y];
}
