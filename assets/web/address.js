// The page's address as a list of names and values. src/web/address.rs gives them their meaning.

/** @typedef {[name: string, value: string]} Pair */

/** What stands for an ampersand once a site has escaped a link, or added a query of its own to it. */
const MANGLED_AMPERSAND = /&amp;|\?(?=[\w-]+=)/g;

/**
 * A plus stays a plus, as in `keys=down+left:1`.
 * @param {string} search The address from its question mark on.
 * @returns {Pair[]} With the names in lower case.
 */
export function decodePairs(search) {
  const query = search.replace(MANGLED_AMPERSAND, "&").replaceAll("+", "%2B");
  return Array.from(new URLSearchParams(query), ([name, value]) => [name.toLowerCase(), value]);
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
 * @returns {string | undefined} In lower case.
 */
export function valueOf(pairs, name) {
  return pairs.findLast((pair) => pair[0] === name)?.[1].toLowerCase();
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
 * Leaves alone what may stand in a value and is easier to read so.
 * @param {string} value
 * @returns {string}
 */
function encode(value) {
  return encodeURIComponent(value).replace(/%(2B|2C|3A|3D)/g, decodeURIComponent);
}
