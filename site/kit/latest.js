/**
 * Wrap a slow task so that it never runs twice at once. Of the calls that come meanwhile only the latest
 * runs, so a dragged slider never builds a queue. All of them settle as that last run does.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} task
 * @returns {(...values: Arguments) => Promise<void>}
 */
export function latest(task) {
  /** @type {Arguments | undefined} */
  let waiting;
  /** @type {Promise<void> | undefined} */
  let running;

  async function drain() {
    // Calls made in the same turn become one.
    await null;
    try {
      while (waiting) {
        const values = waiting;
        waiting = undefined;
        try {
          await task(...values);
        } catch (error) {
          if (!waiting) throw error;
        }
      }
    } finally {
      running = undefined;
    }
  }

  return (...values) => {
    waiting = values;
    running ??= drain();
    return running;
  };
}
