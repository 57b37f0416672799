/** What one tab remembers across a reload and Back. Where storage is blocked or full, it remembers nothing. */

/** @template T @param {(storage: Storage) => T} task */
export function inTab(task) {
  try {
    return task(sessionStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} key @returns {any} */
export const readTab = (key) => inTab((tab) => JSON.parse(tab.getItem(`evolarium-${key}`) ?? "null"));

/** @param {string} key @param {unknown} value */
export const writeTab = (key, value) =>
  inTab((tab) => tab.setItem(`evolarium-${key}`, JSON.stringify(value)));
