// The page's address as a list of names and values. src/web/address.rs gives them their meaning.

/** @typedef {[name: string, value: string]} Pair */

/** Longer than any address that the page writes for its own controls. */
const MAX_LENGTH = 2000;
/** Sites add these to the links that pass through them. */
const TRACKING_NAME = /^(utm_.*|.*clid|igshid|mc_[ce]id|ref|ref_src)$/;

/**
 * Unlike URLSearchParams, this keeps a plus, as in `keys=down+left:1`.
 * @param {string} search The address from its question mark on.
 * @returns {Pair[]}
 * @throws {Error} If it is too long, or wrongly encoded.
 */
export function decodePairs(search) {
  if (search.length > MAX_LENGTH) {
    throw new Error(`it is longer than ${MAX_LENGTH} characters`);
  }
  /** @type {Pair[]} */
  const pairs = [];
  for (const part of search.slice(1).split("&")) {
    const [name, ...valueParts] = part.split("=");
    if (name !== "" && !TRACKING_NAME.test(name)) {
      pairs.push([decode(name), decode(valueParts.join("="))]);
    }
  }
  return pairs;
}

/**
 * @param {Pair[]} pairs
 * @returns {string} The address from its question mark on.
 */
export function encodePairs(pairs) {
  const parts = pairs.map(([name, value]) => (value === "" ? name : `${name}=${encode(value)}`));
  return `?${parts.join("&")}`;
}

/**
 * @param {Pair[]} pairs
 * @param {string} name
 * @returns {string | undefined}
 */
export function valueOf(pairs, name) {
  return pairs.findLast((pair) => pair[0] === name)?.[1];
}

/**
 * @param {Pair[]} pairs
 * @param {string} name
 * @returns {Pair[]}
 */
export function without(pairs, name) {
  return pairs.filter((pair) => pair[0] !== name);
}

/**
 * @param {string} text
 * @returns {string}
 */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch (cause) {
    throw new Error("a % in it does not stand for a character; write %25 for a % itself", {
      cause,
    });
  }
}

/**
 * Leaves alone what may stand in a value and is easier to read so.
 * @param {string} value
 * @returns {string}
 */
function encode(value) {
  return encodeURIComponent(value).replace(/%(2B|2C|3A|3D)/g, decodeURIComponent);
}
