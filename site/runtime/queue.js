/**
 * Gives a function that runs each task after those before it, whether or not they failed.
 * @returns {<T>(task: () => T | Promise<T>) => Promise<T>}
 */
export function taskQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (task) => {
    const done = last.then(task);
    last = done.catch(() => {});
    return done;
  };
}
