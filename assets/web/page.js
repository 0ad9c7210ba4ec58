// Starts the picture, and keeps the address, the text and the links in step with it.
// Text from the address or the program only ever goes into `textContent`.

import { decodePairs, encodePairs, valueOf, without } from "./address.js";
import { openWebGl, runPicture } from "./picture.js";

/** @typedef {import("./address.js").Pair} Pair */

/** Safari refuses more than about three changes of address a second. */
const ADDRESS_INTERVAL_MS = 400;

const root = document.documentElement;
const picture = /** @type {HTMLCanvasElement} */ (element("glcanvas"));
const siteTitle = document.title;

/** The address of what is on show, once the picture has reported one. */
let addressOnShow = location.search;

await start();

/** @returns {Promise<void>} */
async function start() {
  /** @type {Pair[]} */
  let pairs;
  try {
    pairs = decodePairs(location.search);
  } catch (error) {
    stop("bad-address", error);
    return;
  }
  const isEmbedded = valueOf(pairs, "embed") !== undefined;
  root.toggleAttribute("data-embed", isEmbedded);
  const address = without(pairs, "embed");
  showPreferences(valueOf(address, "lang"), valueOf(address, "theme"), address);

  if (!openWebGl(picture)) {
    stop("no-webgl", "");
    return;
  }
  picture.addEventListener("webglcontextlost", () => stop("failure", "WebGL was taken away"));

  // Only now can it take the focus. gl.js asks for that, which would scroll a blog to its iframe.
  picture.tabIndex = 0;
  if (!isEmbedded) {
    picture.focus({ preventScroll: true });
  }
  setInterval(updateAddressBar, ADDRESS_INTERVAL_MS);
  try {
    await runPicture(picture, address, onMessage);
  } catch (error) {
    stop("failure", error);
  }
}

/**
 * @param {import("./picture.js").Message} message
 * @returns {void}
 */
function onMessage(message) {
  if ("bad_address" in message) {
    stop("bad-address", message.bad_address);
  } else if ("failure" in message) {
    stop("failure", message.failure);
  } else {
    showReport(message.report);
  }
}

/**
 * @param {import("./picture.js").Report} report
 * @returns {void}
 */
function showReport({ address, lang, theme, transcript }) {
  element("message").hidden = true;
  setText(element("title"), transcript.title);
  setText(element("caption"), transcript.caption);
  setText(element("figures"), transcript.figures.join("\n"));
  document.title = transcript.title === "" ? siteTitle : `${transcript.title} · lerplab`;

  /** @type {Pair[]} */
  const embed = root.hasAttribute("data-embed") ? [["embed", ""]] : [];
  const search = encodePairs([...address, ...embed]);
  if (search !== addressOnShow) {
    addressOnShow = search;
    showPreferences(lang, theme, address);
  }
}

/** @returns {void} */
function updateAddressBar() {
  if (addressOnShow !== location.search) {
    history.replaceState(null, "", addressOnShow);
    addressOnShow = location.search;
  }
}

/**
 * Gives the page the picture's language and theme, and has its links keep them.
 * @param {string | undefined} lang
 * @param {string | undefined} theme
 * @param {Pair[]} address
 * @returns {void}
 */
function showPreferences(lang, theme, address) {
  const isJapanese = lang === "ja";
  const isLight = theme === "light";
  root.lang = isJapanese ? "ja" : "en";
  root.dataset.theme = isLight ? "light" : "dark";

  const otherLang = encodePairs([...without(address, "lang"), ["lang", isJapanese ? "en" : "ja"]]);
  const otherTheme = encodePairs([
    ...without(address, "theme"),
    ["theme", isLight ? "dark" : "light"],
  ]);
  element("language").setAttribute("href", otherLang);
  element("theme").setAttribute("href", otherTheme);

  const preferences = (isJapanese ? "&lang=ja" : "") + (isLight ? "&theme=light" : "");
  for (const link of document.querySelectorAll("a[data-destination]")) {
    link.setAttribute("href", link.getAttribute("data-destination") + preferences);
  }
}

/**
 * Shows a message in place of the picture.
 * @param {"bad-address" | "no-webgl" | "failure"} id
 * @param {unknown} cause
 * @returns {void}
 */
function stop(id, cause) {
  picture.hidden = true;
  element("loading").hidden = true;
  element(id).hidden = false;
  setText(element("cause"), cause instanceof Error ? cause.message : String(cause));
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
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
