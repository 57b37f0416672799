/** Where a creature and its earlier versions are kept: the reader's own in the browser, and a link's in the tab. */
import { Versions } from "../../../kit/versions.js";
import { readTab, writeTab } from "../../../runtime/storage/tab.js";

/**
 * @typedef {object} Creature As in evolarium.browser.chapters.draw, with what only the page needs.
 * @property {string} name
 * @property {import("../../../kit/skeleton-editor.js").Skeleton} body
 * @property {string} task
 * @property {Record<string, import("./ground.js").Ground>} grounds
 * @property {boolean} many_gaits
 * @property {string} brain
 * @property {number} [seed]
 * @property {number} [stamp] Versions that share one can share a run.
 * @property {string} [run] The id of that run, once it is stored.
 */

export const UNNAMED = "My creature";
const OWN_KEY = "evolarium-creature";
/** A drag makes many versions a second. */
const DELAY_MS = 400;

/** @returns {unknown} */
function readOwn() {
  try {
    return JSON.parse(localStorage.getItem(OWN_KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @extends {Versions<Creature>} */
export class Drawing extends Versions {
  saveError = "";
  #tabKey;
  #timer = 0;

  /** @param {string} tabKey Empty for the reader's own. @param {Creature} first @param {() => unknown} onChange */
  constructor(tabKey, first, onChange) {
    const stored = tabKey ? readTab(tabKey) : readOwn();
    const isWhole =
      Array.isArray(stored) && stored.length && stored.every((one) => one?.body?.links && one.grounds);
    super(isWhole ? stored : [{ ...first, stamp: Math.random() }], () => {
      this.#saveSoon();
      onChange();
    });
    this.#tabKey = tabKey;
    addEventListener("pagehide", this.save);
    document.addEventListener("visibilitychange", this.save);
    // Another tab's edits are taken up, so that the next one here does not write over them.
    addEventListener("storage", ({ key }) => {
      const theirs = !tabKey && key === OWN_KEY && !this.#timer && readOwn();
      if (!Array.isArray(theirs)) return;
      this.all = theirs;
      onChange();
    });
  }

  /** A change that calls for a new run. @param {Partial<Creature>} changes @param {unknown} [gesture] */
  edit(changes, gesture) {
    this.add({ ...this.now, ...changes, stamp: Math.random(), run: undefined }, gesture);
  }

  /** Another task or strategy goes back to the run that it last had with this body and ground. @param {Partial<Creature>} changes */
  switchTo(changes) {
    /** @param {Creature} creature */
    const key = ({ body, task, grounds, many_gaits, seed }) =>
      JSON.stringify([body, task, grounds[task], many_gaits, seed]);
    const { name, grounds } = this.now;
    const wanted = key({ ...this.now, ...changes });
    const earlier = this.all.findLast((one) => key(one) === wanted);
    if (earlier?.run) this.add({ ...earlier, name, grounds });
    else this.edit(changes);
  }

  /** A change that is no step for undo, to each version with this stamp. @param {Creature["stamp"]} stamp @param {Partial<Creature>} changes */
  amend(stamp, changes) {
    this.all = this.all.map((one) => (one.stamp === stamp ? { ...one, ...changes } : one));
    this.#saveSoon();
  }

  #saveSoon() {
    this.#timer ||= setTimeout(this.save, DELAY_MS);
  }

  save = () => {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#tabKey) return void writeTab(this.#tabKey, this.all);
    try {
      localStorage.setItem(OWN_KEY, JSON.stringify(this.all));
      this.saveError = "";
    } catch {
      this.saveError = "This browser is not saving your creature. Press Share, and keep its link.";
    }
  };
}
