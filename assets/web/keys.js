// Gives the picture its keys, while it has the focus.

/** miniquad's flag for Shift. */
const SHIFT = 1;
const BROWSER_KEYS = /^(Tab|F\d+|Home|End)$/;
/** A reader presses these to scroll. They are the picture's only while it is being played. */
const READING_KEYS = /^Arrow(Up|Down)$/;
/** These would scroll the page or leave it, so it is kept from those that the picture takes. */
const SCROLLING_KEYS = /^(Arrow.*|Page.*| |Backspace|\/)$/;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Miniquad} program
 * @param {() => boolean} isPlayed Whether the reader's keys move the square, and not a script.
 * @returns {void}
 */
export function connectKeys(canvas, program, isPlayed) {
  canvas.addEventListener("keydown", (event) => {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const isReading = READING_KEYS.test(event.key) && !isPlayed();
    if (hasModifier || isReading || BROWSER_KEYS.test(event.key)) {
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

  // No release comes for a key that is down when the focus leaves or the tab is hidden.
  const tellFocus = () => program.focus(!document.hidden && document.activeElement === canvas);
  canvas.addEventListener("focus", tellFocus);
  canvas.addEventListener("blur", () => program.focus(false));
  document.addEventListener("visibilitychange", tellFocus);
  tellFocus();
}
