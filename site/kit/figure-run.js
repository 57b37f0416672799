/** A figure's evolution. It is stored, so that Back and a reload find it and the Lab can take it over. */
import { OWN_RUN, offerRun } from "../runtime/handover.js";
import { InputError, isFrame } from "../runtime/python.js";
import { StorageError } from "../runtime/storage/database.js";
import { readTab, writeTab } from "../runtime/storage/tab.js";
import { button } from "./controls.js";

/**
 * @typedef {import("../runtime/engine/session.js").Session} Session
 * @typedef {import("../runtime/engine/engine.js").Choice & {seed: number, operators?: string}} Recipe `operators` is the reader's own code, which only tells runs apart.
 */

/** Older runs of figures are deleted. */
const MOST_STORED = 60;

/** @type {Promise<import("../runtime/engine/engine.js").Engine> | undefined} */
let engine;

/** The one engine of a page's figures. It is imported late, since a page should move before it is needed. */
export function figureEngine() {
  engine ??= import("../runtime/engine/engine.js").then(async ({ Engine }) => {
    const made = new Engine({ workers: 1, library: "figures" });
    const { library } = made;
    library
      .list()
      .then((all) => Promise.all(all.slice(MOST_STORED).map(({ id }) => library.remove(id))))
      .catch(() => {});
    return made;
  });
  return engine;
}

/** @param {Session} session */
export async function openInLab(session) {
  // A browser lets only a click open a tab, so a frame opens its tab before it has the address.
  const tab = isFrame ? open() : window;
  if (!tab) throw new InputError("The browser did not let this frame open a tab.");
  await session.pause();
  const { code } = session;
  if (code && isFrame) offerRun(tab, async () => [new File([await session.file()], "the run"), code.files]);
  const link = code ? OWN_RUN : `#${(await session.link()).fragment}`;
  const stored = session.savedAt || code ? `?figure=${session.id}` : "";
  tab.location.href = new URL(`${document.body.dataset.root}lab/${stored}${link}`, location.href).href;
}

export class FigureRun {
  session = /** @type {Session} */ (/** @type {unknown} */ (undefined));

  /** Under this, the tab remembers the id of the stored run. */
  #key = "";
  #widget;
  #onChange;

  /** @param {import("./widget.js").Widget} widget @param {() => unknown} onChange */
  constructor(widget, onChange) {
    this.#widget = widget;
    this.#onChange = onChange;
  }

  /**
   * Go on with the run that this figure last had with this recipe, or else start one. If that fails, the old one stays.
   * @param {Recipe} recipe @param {import("../runtime/engine/open-run.js").Options} [options]
   * @param {(engine: import("../runtime/engine/engine.js").Engine) => Promise<Session>} [start] In place of `engine.start`.
   */
  async open(recipe, options, start = (engine) => engine.start(recipe, options)) {
    const [runs, old, key] = [await figureEngine(), this.session, this.#keyOf(recipe)];
    if (key === this.#key && old.info.generation) return;
    const id = old && !this.#key ? null : readTab(key);
    const stored =
      id &&
      (await runs.open(id, options).catch((error) => {
        if (!(error instanceof StorageError)) throw error;
      }));
    /** @type {Session} */
    const session = stored || (await start(runs));
    [this.session, this.#key] = [session, key];
    session.addEventListener("change", () => {
      if (session !== this.session) return;
      if (session.savedAt && this.#key) writeTab(this.#key, session.id);
      this.#onChange();
    });
    await old?.close();
  }

  /** Let the next `open` start afresh. */
  forget() {
    writeTab(this.#key, null);
    this.#key = "";
  }

  /** After a change to the run under way, this is the recipe that finds it. @param {Recipe} recipe */
  rememberAs(recipe) {
    this.forget();
    this.#key = this.#keyOf(recipe);
    if (this.session.savedAt) writeTab(this.#key, this.session.id);
  }

  /** Run until this generation. Unlike a session's `run`, it rejects if a generation fails. */
  async runTo(generation = Number.POSITIVE_INFINITY) {
    const { session } = this;
    await session.run(generation - session.info.generation);
    if (session.error) throw session.error;
  }

  labButton(label = "Open in the Lab") {
    return button(label, () => this.#widget.attempt(() => openInLab(this.session)), {
      icon: "open",
      once: true,
    });
  }

  /** @param {Recipe} recipe */
  #keyOf({ settings, base, ...rest }) {
    const { localName, id } = this.#widget;
    return `run/${JSON.stringify([localName, id, rest, Object.entries({ ...base, ...settings }).sort()])}`;
  }
}
