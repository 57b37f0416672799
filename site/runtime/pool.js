/** The workers that evolve. The first, the primary, is the page's own; the others are started as they are needed. */

import { isFrame, Python, runPython } from "./python.js";

const MOST_WORKERS = 8;
/** After this many workers have died with no job finished in between, no other is tried. */
export const MOST_FAILURES_IN_A_ROW = 3;

/** A core is left for the page if there are over two. A worker needs about a tenth of a gigabyte. */
function sizeForDevice() {
  if (isFrame) return 1;
  const cores = navigator.hardwareConcurrency || 1;
  const gigabytes = /** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? MOST_WORKERS;
  return Math.max(1, Math.floor(Math.min(cores > 2 ? cores - 1 : cores, gigabytes, MOST_WORKERS)));
}

export class Pool {
  /** @type {Python[]} Started, though perhaps not ready yet. */
  helpers = [];
  /** Of helpers, since one last finished a job. */
  failures = 0;

  /** @param {number} limit The most workers to use, the primary among them. It can be changed at any time. */
  constructor(limit = sizeForDevice()) {
    this.limit = limit;
  }

  /** After a failure, a new one. */
  get primary() {
    return runPython();
  }

  /** The helpers that can take work now. */
  get ready() {
    return this.helpers.filter((helper) => !helper.failure && helper.progress.stage === "ready");
  }

  get size() {
    return 1 + this.ready.length;
  }

  /** Drop helpers that have failed or are past the limit, and perhaps start one. @param {boolean} mayGrow */
  resize(mayGrow) {
    this.failures += this.helpers.filter((helper) => helper.failure).length;
    this.helpers = this.helpers.filter((helper) => !helper.failure);
    for (const spare of this.helpers.splice(Math.max(this.limit - 1, 0))) spare.terminate();
    const hasRoom = this.size < this.limit && this.failures < MOST_FAILURES_IN_A_ROW;
    if (mayGrow && hasRoom && this.ready.length === this.helpers.length) this.helpers.push(new Python());
  }

  /** Free the helpers' memory. */
  release() {
    for (const helper of this.helpers.splice(0)) helper.terminate();
  }
}
