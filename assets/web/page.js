// Starts the picture, and keeps the text and the links in step with it.
// Text from the address or the program only ever goes into `textContent`.

import { decodePairs, encodePairs, valueOf, without } from "./address.js";
import { addEntry, followAddressBar, followPicture } from "./history.js";
import { ask, openWebGl, runPicture } from "./picture.js";

/** @typedef {import("./address.js").Pair} Pair */

const root = document.documentElement;
const picture = /** @type {HTMLCanvasElement} */ (element("glcanvas"));
const siteTitle = document.title;

const embed = valueOf(decodePairs(location.search), "embed");
const isEmbedded = embed !== undefined && embed !== "false";

start().catch((error) => stopPicture("failure", String(error)));

/** @returns {Promise<void>} */
async function start() {
  root.toggleAttribute("data-embed", isEmbedded);
  showPreferences(addressInBar());
  if (!openWebGl(picture)) {
    stopPicture("no-webgl", "");
    return;
  }
  picture.addEventListener("webglcontextlost", () => stopPicture("failure", "webglcontextlost"));

  // Only now can it take the focus. gl.js asks for that, which would scroll a blog to its iframe.
  picture.tabIndex = 0;
  if (!isEmbedded) {
    picture.focus({ preventScroll: true });
  }
  addEventListener("popstate", openAddressInBar);
  document.addEventListener("click", followLink);
  ask({ open: addressInBar() });
  await runPicture(picture, onMessage);
}

/** @returns {Pair[]} */
function addressInBar() {
  return without(decodePairs(location.search), "embed");
}

/** @returns {void} */
function openAddressInBar() {
  if (picture.hidden) {
    location.reload();
  }
  followAddressBar();
  ask({ open: addressInBar() });
}

/**
 * The picture follows the page's own links, so that it plays on and keeps the reader's choices.
 * @param {MouseEvent} event
 * @returns {void}
 */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const isForAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  const isRunning = element("message").hidden;
  if (!link?.search || isForAnotherTab || !isRunning) {
    return;
  }
  event.preventDefault();
  picture.focus({ preventScroll: true });
  if (link.hasAttribute("data-destination")) {
    addEntry(link.search);
    openAddressInBar();
    scrollTo(0, 0);
  } else {
    // A preference's link is named after it.
    ask({ set: decodePairs(link.search).filter(([name]) => name === link.id) });
  }
}

/**
 * @param {import("./picture.js").Message} message
 * @returns {void}
 */
function onMessage(message) {
  if ("bad_address" in message) {
    stopPicture("bad-address", message.bad_address[root.lang]);
  } else if ("failure" in message) {
    stopPicture("failure", message.failure);
  } else if (!picture.hidden) {
    showReport(message.report);
  }
}

/**
 * @param {import("./picture.js").Report} report
 * @returns {void}
 */
function showReport({ address, ignored, transcript, min_height_px }) {
  element("message").hidden = true;
  setText(element("title"), transcript.title);
  setText(element("caption"), transcript.caption);
  setText(element("figures"), transcript.figures.join("\n"));
  element("notice").hidden = ignored.length === 0;
  setText(element("ignored"), ignored.join(", "));
  picture.style.minHeight = `${Math.round(min_height_px / devicePixelRatio)}px`;

  showPreferences(address);
  followPicture(isEmbedded ? [...address, ["embed", ""]] : address);
  // An entry of the history keeps the title that it has when it is left, so this comes last.
  document.title = transcript.title === "" ? siteTitle : `${transcript.title} · lerplab`;
}

/**
 * Gives the page the language and the theme of an address, and has its links keep them.
 * @param {Pair[]} address
 * @returns {void}
 */
function showPreferences(address) {
  const isJapanese = valueOf(address, "lang") === "ja";
  const isLight = valueOf(address, "theme") === "light";
  setAttribute(root, "lang", isJapanese ? "ja" : "en");
  setAttribute(root, "data-theme", isLight ? "light" : "dark");

  const others = { lang: isJapanese ? "en" : "ja", theme: isLight ? "dark" : "light" };
  for (const [name, other] of Object.entries(others)) {
    setAttribute(element(name), "href", encodePairs([...without(address, name), [name, other]]));
  }
  const preferences = (isJapanese ? "&lang=ja" : "") + (isLight ? "&theme=light" : "");
  for (const link of document.querySelectorAll("a[data-destination]")) {
    setAttribute(link, "href", link.getAttribute("data-destination") + preferences);
  }
}

/**
 * Shows a message in place of the picture.
 * @param {"bad-address" | "no-webgl" | "failure"} id
 * @param {string} cause
 * @returns {void}
 */
function stopPicture(id, cause) {
  picture.hidden = true;
  element("loading").hidden = true;
  element(id).hidden = false;
  setText(element("cause"), cause);
  element("message").hidden = false;
}

/**
 * A screen reader would read a text again if it were set again.
 * @param {HTMLElement} target
 * @param {string} text
 * @returns {void}
 */
function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/**
 * The browser would lay the page out again if it were set again.
 * @param {Element} target
 * @param {string} name
 * @param {string} value
 * @returns {void}
 */
function setAttribute(target, name, value) {
  if (target.getAttribute(name) !== value) {
    target.setAttribute(name, value);
  }
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
