/** Hands the reader a file that the page has made. */

const LONGEST_FILE_NAME = 80;
/** Long enough for any browser to have begun the download. */
const ADDRESS_MS = 60000;

/** @param {Blob} blob @param {string} name Any text. @param {string} extension */
export function download(blob, name, extension) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ["run"];
  const href = URL.createObjectURL(blob);
  const stem = [...words.join("-")].slice(0, LONGEST_FILE_NAME).join("");
  Object.assign(document.createElement("a"), { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_MS);
}
