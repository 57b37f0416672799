/** Hands the reader a file that the page has made. */

const LONGEST_FILE_NAME = 80;
/** Long enough for any browser to have begun the download. */
const ADDRESS_MS = 60000;

/** What a file is saved as, less its extension. @param {string} name Any text. */
export function fileStem(name) {
  const words = name.match(/[\p{L}\p{N}_]+/gu) ?? ["run"];
  return [...words.join("-")].slice(0, LONGEST_FILE_NAME).join("");
}

/** @param {Blob} blob @param {string} name Any text. @param {string} extension */
export function download(blob, name, extension) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: `${fileStem(name)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_MS);
}
