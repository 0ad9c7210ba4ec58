// Gives the picture the mouse.

export const LEFT_BUTTON = 0;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Miniquad} program
 * @returns {void}
 */
export function connectMouse(canvas, program) {
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" && event.button === LEFT_BUTTON) {
      canvas.focus({ preventScroll: true });
      canvas.setPointerCapture(event.pointerId);
      program.mouse_down(...pixelOf(event, canvas), LEFT_BUTTON);
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") {
      program.mouse_move(...pixelOf(event, canvas));
    }
  });
  // This follows a release, even one outside the picture.
  canvas.addEventListener("lostpointercapture", (event) => {
    if (event.pointerType === "mouse") {
      program.mouse_up(...pixelOf(event, canvas), LEFT_BUTTON);
    }
  });
  // Or else whatever was last under a mouse or a finger would stay lit.
  canvas.addEventListener("pointerleave", () => program.mouse_move(-1, -1));
}

/**
 * @param {PointerEvent} event
 * @param {HTMLCanvasElement} canvas
 * @returns {[x: number, y: number]}
 */
export function pixelOf(event, canvas) {
  const box = canvas.getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * canvas.width;
  const y = ((event.clientY - box.top) / box.height) * canvas.height;
  return [x, y];
}
