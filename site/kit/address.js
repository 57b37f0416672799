/** The page's address holds what the reader has changed in its figures, as `?ID.NAME=value`. */

/** Safari refuses a page that rewrites its address many times a second. */
const DELAY_MS = 300;

/** The address's parameters. The address itself may be a moment behind. */
export const parameters = new URLSearchParams(location.search);
let [timer, writtenAt] = [0, -DELAY_MS];

/** @param {string} name @param {string | null} text Null takes it out. */
export function setParameter(name, text) {
  if (parameters.get(name) === text) return;
  if (text === null) parameters.delete(name);
  else parameters.set(name, text);
  timer ||= setTimeout(writeAddress, writtenAt + DELAY_MS - performance.now());
}

/** Take out all of one figure's parameters. @param {string} id */
export function clearParameters(id) {
  const names = [...parameters.keys()].filter((name) => name.startsWith(`${id}.`));
  for (const name of names) setParameter(name, null);
}

/** Have the address lead to a figure, without scrolling to it now. @param {string} id */
export function pointAt(id) {
  if (id) history.replaceState(history.state, "", Object.assign(new URL(location.href), { hash: id }));
}

export function writeAddress() {
  clearTimeout(timer);
  [timer, writtenAt] = [0, performance.now()];
  const url = Object.assign(new URL(location.href), { search: parameters });
  history.replaceState(history.state, "", url);
}
