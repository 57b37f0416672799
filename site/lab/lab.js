/** What the Lab's panels share: the open run, the ways to replace it, and what the page has to say. */
import { Engine } from "../runtime/engine/engine.js";
import { RunLibrary } from "../runtime/storage/run-library.js";
import { Address } from "./address.js";
import { Focus } from "./focus.js";
import { Code } from "./panes/code.js";
import { askToDiscard } from "./parts/sharing.js";
import { inWords } from "./parts/words.js";
import { Query } from "./query.js";

/**
 * @typedef {import("../runtime/engine/session.js").Session} Session
 * @typedef {{world: string, seed?: unknown, preset?: string, settings?: Record<string, unknown>, name?: string, code?: Session["code"]}} Draft
 * @typedef {{text: string, failed?: boolean, undo?: () => unknown}} Toast
 * @typedef {{title: string, view: () => unknown, onClose?: () => void}} Dialog
 */

const FIRST_WORLD = "pellets";
const TOAST_MS = 6000;

export class Lab {
  engine = new Engine();
  /** @type {any[]} */
  worlds = [];
  /** @type {string[]} The worlds that have a body editor. */
  drawable = [];
  session = /** @type {Session} */ (/** @type {unknown} */ (undefined));
  focus = new Focus(this);
  address = new Address(this);
  /** @type {Code} The open run's own, if it has any. */
  code;
  tab = "population";
  stopWhenSolved = true;
  /** Pictures stand still, which leaves the processor to evolution. */
  flatOut = false;
  /** Why the link that was followed may not repeat its run. */
  caveat = "";
  /** @type {Toast | undefined} */
  toast;
  /** @type {Toast[]} What can be undone, the latest last. The latest shows whenever there is no other message. */
  undoable = [];
  /** @type {Dialog | undefined} */
  dialog;
  /** @type {Draft | undefined} The choices that the open run was started from, if that was done here. */
  #draft;
  #opening = Promise.resolve();
  #redrafting = Promise.resolve();
  #isForking = false;
  #libraryChanges = 0;
  /** @type {Map<string, Query>} */
  #lists = new Map();

  /** @param {() => void} update Renders now. @param {() => void} updateSoon Renders at a pace that a run can spare. */
  constructor(update, updateSoon) {
    this.update = update;
    this.updateSoon = updateSoon;
    this.code = new Code(this);
    this.engine.library.addEventListener("change", () => {
      this.#libraryChanges += 1;
      updateSoon();
    });
  }

  get info() {
    return this.session.info;
  }

  get world() {
    return this.info.about;
  }

  get running() {
    return this.session.state === "running";
  }

  /** @param {string} name @param {Record<string, unknown>} [keywords] */
  call(name, keywords) {
    return this.engine.call(name, keywords);
  }

  /** The stored runs, the deleted ones, or the person's own things of one kind in this world. @param {"runs" | "deleted" | "preset" | "specimen"} kind */
  stored(kind) {
    const { library } = this.engine;
    const isRuns = kind === "runs" || kind === "deleted";
    const place = isRuns ? kind : this.placeOf(kind);
    const query = this.#lists.get(place) ?? new Query(this.update);
    this.#lists.set(place, query);
    query.ask([this.#libraryChanges], () =>
      isRuns ? library.list({ deleted: kind === "deleted" }) : library.kept(place),
    );
    return query;
  }

  /** @param {"preset" | "specimen"} kind */
  placeOf(kind) {
    return `${kind} ${this.info.world}`;
  }

  /** Keep an individual, under a number if another has its name. Returns the name. @param {string} title @param {Uint8Array} specimen */
  keep(title, specimen) {
    return this.#keepBesideOthers(this.placeOf("specimen"), title, specimen);
  }

  /** @param {string} place @param {string} title @param {unknown} value */
  async #keepBesideOthers(place, title, value) {
    const { library } = this.engine;
    const kept = new Map((await library.kept(place)).map((one) => [one.name, one.value]));
    /** @param {string} name */
    const isTaken = (name) => kept.has(name) && JSON.stringify(kept.get(name)) !== JSON.stringify(value);
    let name = title;
    for (let count = 2; isTaken(name); count++) name = `${title} (${count})`;
    await library.keep(place, name, value);
    return name;
  }

  /** Delete one of the person's things, and offer to undo that. @param {"preset" | "specimen"} kind @param {{name: string, value: unknown}} thing */
  async discard(kind, { name, value }) {
    const place = this.placeOf(kind);
    await this.engine.library.discard(place, name);
    this.say(`Deleted “${name}”.`, () => this.#keepBesideOthers(place, name, value));
  }

  /** @param {Uint8Array} specimen @param {string} name */
  async put(specimen, name) {
    await this.session.put(specimen);
    this.say(
      `“${name}” joins generation ${this.info.interventions.at(-1)?.generation}${this.info.lasting ? "" : ", where it is given children"}.`,
    );
  }

  /** Set some fields of a panel, and render. @param {object} panel @param {object} changes */
  set(panel, changes) {
    Object.assign(panel, changes);
    this.update();
  }

  /** Do something that may fail, and then render. A failure stays on show until dismissed. @param {() => unknown} task */
  async attempt(task) {
    if (this.toast?.failed) this.toast = undefined;
    try {
      await task();
    } catch (error) {
      this.toast = { text: inWords(error), failed: true };
    }
    this.update();
  }

  /** @param {string} text @param {() => unknown} [undo] With one, the message stays until it is used or dismissed. */
  say(text, undo) {
    const toast = { text, undo };
    this.toast = undo ? undefined : toast;
    if (undo) this.undoable.push(toast);
    this.update();
    if (undo) return;
    setTimeout(() => {
      if (this.toast === toast) this.toast = undefined;
      this.update();
    }, TOAST_MS);
  }

  /** @param {Toast} toast */
  dismiss(toast) {
    if (this.toast === toast) this.toast = undefined;
    this.undoable = this.undoable.filter((other) => other !== toast);
    this.update();
  }

  /** Open a dialog or, with none, close the one that is open. @param {Dialog} [dialog] */
  show(dialog) {
    this.dialog?.onClose?.();
    this.dialog = dialog;
    this.update();
  }

  async begin() {
    [this.worlds, this.drawable] = await Promise.all([this.engine.worlds(), this.call("lab.bodies.worlds")]);
    await this.address.arrive();
    if (!this.session) await this.start({ world: FIRST_WORLD });
  }

  /** @param {string} link */
  async follow(link) {
    const { session, generations, specimen, caveat } = await this.engine.follow(link);
    if (session && !(await this.#replace(async () => session))) return;
    if (specimen) {
      const { world } = await this.engine.describe(specimen);
      if (this.session?.info.world !== world && !(await this.start({ world }))) return;
      this.focus.pick({ specimen });
    }
    this.caveat = caveat;
    if (generations) session?.run(generations, { stopWhenSolved: false });
  }

  /** @param {Draft} draft */
  async start(draft) {
    const started = await this.#replace(() =>
      this.engine.start(/** @type {any} */ (draft), { code: draft.code }),
    );
    if (started) this.#draft = draft;
    return started;
  }

  /**
   * Start a run of one body, with the open run's settings, and set it going.
   * @param {{founder: Uint8Array, keepsBrain: boolean, name: string, settings: Record<string, unknown>, base: Record<string, unknown>}} founding
   */
  async found(founding) {
    const [draft, { code }] = [await this.draft(), this.session];
    const choice = { world: draft.world, seed: this.info.seed, ...founding };
    if (!(await this.#replace(() => this.engine.start(choice, { code })))) return;
    // New run goes back to founders of all shapes, under the settings as they were.
    this.#draft = { ...draft, name: undefined };
    this.tab = "population";
    this.attempt(() => this.run(Number.POSITIVE_INFINITY));
  }

  /** @param {string} id */
  async open(id) {
    // A second click while the run is opening would get a copy of it.
    await this.#opening;
    return this.session?.id === id || this.#replace(() => this.engine.open(id));
  }

  /** @param {string} id Of a figure's run. */
  copyFromFigure(id) {
    return this.#replace(() => this.engine.open(id, { from: new RunLibrary("figures") }));
  }

  /** @param {File} file @param {import("../runtime/engine/own-code.js").CodeFile[]} [code] */
  async import(file, code) {
    if (await this.#replace(() => this.engine.import(file, code))) this.say(`Imported “${this.info.name}”.`);
  }

  /** @param {number} generation */
  async fork(generation) {
    const { session, info } = this;
    if (this.#isForking) return;
    this.#isForking = true;
    // What was just typed into the settings has not yet been run, and is meant for the fork too.
    const due = info.changes.find((change) => change.generation === info.generation + 1)?.values;
    try {
      if (!(await this.#replace(() => session.fork(generation)))) return;
      if (due) await this.session.change(due);
      const carried = due ? " The settings that you just changed apply to both." : "";
      this.say(`This is now a fork of “${info.name}” from generation ${generation}.${carried}`);
    } finally {
      this.#isForking = false;
    }
  }

  /** The choices that would start a run with the settings that this one has now. @returns {Promise<Draft>} */
  async draft() {
    await this.#opening;
    const { world, seed, settings: now, changes, generation } = this.info;
    const { code, lacksCode } = this.session;
    if (lacksCode) return { world: FIRST_WORLD };
    if (this.#draft && !changes.length)
      return { ...this.#draft, seed, ...(generation && { name: undefined }) };
    /** @type {Record<string, unknown>} */
    const settings = {};
    /** @param {any[]} others */
    const nameThoseUnlike = (others) => {
      for (const [place, { key, value }] of now.entries())
        if (String(value) !== String(others[place])) settings[key] = value;
    };
    nameThoseUnlike(now.map((setting) => setting.default));
    // Some defaults follow other settings, so naming one value may call for naming another.
    nameThoseUnlike((await this.engine.settings({ world, settings })).map(({ value }) => value));
    return { world, seed, settings, code };
  }

  /** Before the first generation, any change makes the run anew. After it, the change is recorded. @param {Record<string, unknown>} values */
  async change(values) {
    if (this.info.generation || this.running) return this.session.change(values);
    return this.redraft((draft) => ({ settings: { ...draft.settings, ...values } }));
  }

  /** @param {(draft: Draft) => Partial<Draft>} amend */
  redraft(amend) {
    const redrafted = this.#redrafting.then(async () => {
      const draft = await this.draft();
      await this.start({ ...draft, ...amend(draft) });
    });
    this.#redrafting = redrafted.catch(() => {});
    return redrafted;
  }

  /** @param {string} name */
  async rename(name) {
    await this.settled();
    await this.session.rename(name);
    if (!this.info.generation) this.#draft = { ...(await this.draft()), name };
    this.update();
  }

  /** Wait for any run that is about to replace the open one. */
  async settled() {
    await this.#redrafting;
    await this.#opening;
  }

  /** @param {number} count */
  async run(count) {
    await this.settled();
    if (this.session.lacksCode && !(await this.code.run())) return;
    await this.session.run(count, { stopWhenSolved: this.stopWhenSolved });
  }

  /** The open run goes only once the other has opened, and once nothing of it can be lost. @param {() => Promise<Session>} open */
  #replace(open) {
    const replaced = this.#opening.then(async () => {
      const [old, session] = [this.session, await open()];
      await old?.pause();
      await old?.save().catch(() => {});
      if (old?.saveError && !(await askToDiscard(this))) {
        await session.close();
        return false;
      }
      this.#adopt(session);
      await old?.close();
      if (old?.code !== session.code) old?.code?.stop();
      return true;
    });
    this.#opening = replaced.then(
      () => {},
      () => {},
    );
    return replaced;
  }

  /** @param {Session} session */
  #adopt(session) {
    // A change of settings before the start should not blank the page.
    const isRedraft = this.session?.info.world === session.info.world && !this.info.generation;
    if (!isRedraft || session.info.generation) this.focus = new Focus(this);
    if (this.tab === "runs") this.tab = "population";
    this.session = session;
    this.engine.code = session.code;
    this.code.fault = undefined;
    let { lacksCode } = session;
    this.focus.lastPhase = undefined;
    this.#draft = undefined;
    this.caveat = "";
    this.engine.pool.primary.addEventListener("stopped", this.#sayStopped);
    session.addEventListener("change", () => {
      if (session !== this.session) return;
      // With the code or without it, there are other answers to all that has been asked.
      if (lacksCode !== session.lacksCode) this.focus = new Focus(this);
      ({ lacksCode } = session);
      // A worker that takes over from a dead one is watched too. Adding the same listener again does nothing.
      this.engine.pool.primary.addEventListener("stopped", this.#sayStopped);
      this.address.keep();
      if (this.running) this.updateSoon();
      else this.update();
    });
    this.address.keep();
    this.update();
  }

  #sayStopped = () => this.say("Python stopped without warning. A new one takes the run up where it was.");
}
