// Keeps the browser's address bar and its history in step with the picture.
//
// Each lesson, and free play, is a *place*, and has an entry in the history. Whatever is done there
// rewrites that entry.

import { encodePairs } from "./address.js";

/** Safari refuses more than about three changes of address a second. */
const REWRITE_INTERVAL_MS = 400;

/**
 * The first pair of the last address. It is undefined while the browser leads, and not the picture.
 * @type {string | undefined}
 */
let place;
let searchOnShow = location.search;
let lastRewriteMs = -Infinity;

/**
 * @param {import("./address.js").Pair[]} address Of what is on show.
 * @returns {void}
 */
export function followPicture(address) {
  const lastPlace = place;
  place = address[0].join("=");
  const search = encodePairs(address);
  // In a frame, an entry would take the Back button from the blog around it.
  if (lastPlace !== undefined && place !== lastPlace && window === top) {
    addEntry(search);
  }
  searchOnShow = search;
  if (performance.now() - lastRewriteMs >= REWRITE_INTERVAL_MS) {
    rewriteEntry();
  }
}

/**
 * Call when the address bar has changed, and the picture is to follow.
 * @returns {void}
 */
export function followAddressBar() {
  place = undefined;
  searchOnShow = location.search;
  lastRewriteMs = -Infinity;
}

/**
 * @param {string} search
 * @returns {void}
 */
export function addEntry(search) {
  rewriteEntry();
  if (search !== location.search) {
    history.pushState(null, "", search);
  }
}

/** @returns {void} */
function rewriteEntry() {
  // The browser encodes a few more characters than the page does.
  if (new URL(searchOnShow, location.href).search !== location.search) {
    history.replaceState(null, "", searchOnShow);
    lastRewriteMs = performance.now();
  }
}
