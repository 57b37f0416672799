/**
 * The code that a person has written, stored in the browser at every change.
 *
 * An editor shows one draft in each of its slots: "world", "operators", or "formula/walker" for a formula in that world.
 * The edits of one visit replace each other, but never the draft that they began from, which another tab may be showing.
 */
import { Store } from "../../../runtime/storage/store.js";
import { inTab, readTab, writeTab } from "../../../runtime/storage/tab.js";

/** @typedef {{text: string, from?: string, file?: string, hasPassed?: boolean, id?: string}} Draft `from` is "a link" or "a file", if it was not typed. */

const TITLE_LENGTH = 80;
/** Release 0.1.0 had drafts in the tab's sessionStorage, under this and the editor's key. */
const OLD_PREFIX = "evolarium-own/";
/** Under this and the editor's key, a tab notes the id of the draft in each slot, for a reload. */
const SHOWN_PREFIX = "drafts/";

/** @param {string} mode @param {string} world */
export const slotOf = (mode, world) => (mode === "formula" ? `formula/${world}` : mode);

/** The first line that has words and is no import, without the marks of a comment or a docstring. @param {string} text */
const titleOf = (text) =>
  text
    .replace(/^(import|from) .*/gm, "")
    .match(/[^\s"'#].*/)?.[0]
    .replace(/"""\s*$/, "")
    .slice(0, TITLE_LENGTH) ?? "Empty";

export class Drafts {
  /** @type {Record<string, Draft | undefined>} By slot. Where there is none, the editor shows its example. */
  shown = {};

  #key = "";
  /** @type {Record<string, string | null>} The slots that the person has chosen for in this tab. Null is the example. */
  #chosen = {};
  /** @type {Set<string | undefined>} The ids that edits of this visit made. */
  #edited = new Set();

  /** @param {"drafts" | "course"} name In the course, a slot is an exercise. */
  constructor(name = "drafts") {
    this.store = new Store(name);
  }

  /**
   * Fill each slot with what this tab last showed there, or else a link's code, or else the latest draft.
   * @param {string} key Tells this editor, with its link, from others. @param {Record<string, string>} linked By slot.
   * @param {string} [world] The editor's. With it, the drafts of release 0.1.0 are taken over.
   */
  async load(key, linked, world) {
    this.#key = SHOWN_PREFIX + key;
    await this.store.load();
    if (world) await this.#migrate(world);
    this.#chosen = readTab(this.#key) ?? {};
    const entries = this.store.entries.filter(({ deletedAt }) => !deletedAt);
    for (const slot of new Set([...Object.keys(linked), ...entries.map(({ slot }) => slot)])) {
      if (this.#chosen[slot] === null) continue;
      const chosen = entries.find(({ id }) => id === this.#chosen[slot]);
      const entry = chosen ?? (linked[slot] ? undefined : entries.find((entry) => entry.slot === slot));
      if (entry) this.shown[slot] = await this.read(entry);
      else if (linked[slot]) this.shown[slot] = { text: linked[slot], from: "a link" };
    }
  }

  /** @param {import("../../../runtime/storage/store.js").Entry} entry @returns {Promise<Draft | undefined>} */
  async read({ id, from, file, hasPassed }) {
    const text = await this.store.read(id);
    return text === undefined ? undefined : { text, from, file, hasPassed, id };
  }

  /** The person has typed. @param {string} slot @param {Draft} typed */
  edit(slot, typed) {
    const draft = { ...this.shown[slot], ...typed };
    const { id } = this.#save(slot, draft, this.#edited.delete(draft.id) ? draft.id : undefined);
    this.#edited.add(id);
    this.show(slot, { ...draft, id });
  }

  /** Store a new draft, and show it. @param {string} slot @param {Draft} draft */
  add(slot, draft) {
    this.show(slot, { ...draft, id: this.#save(slot, draft).id });
  }

  /** The draft that was there stays stored. @param {string} slot @param {Draft | undefined} draft */
  show(slot, draft) {
    this.shown[slot] = draft;
    if (draft && !draft.id) delete this.#chosen[slot];
    else this.#chosen[slot] = draft?.id ?? null;
    writeTab(this.#key, this.#chosen);
  }

  /** @param {string} slot @param {Draft} draft @param {string} [replaced] */
  #save(slot, { text, from, file, hasPassed }, replaced) {
    const fields = {
      slot,
      from,
      file,
      hasPassed,
      title: file ?? titleOf(text),
      opening: file && titleOf(text),
      lines: text.split("\n").length,
    };
    return this.store.save(fields, text, replaced);
  }

  /** @param {string} world For a formula, since 0.1.0 did not note its world. */
  async #migrate(world) {
    for (const key of inTab(Object.keys)?.filter((key) => key.startsWith(OLD_PREFIX)) ?? []) {
      /** @type {Record<string, Draft>} */
      const byMode = JSON.parse(sessionStorage[key]);
      const saves = Object.entries(byMode).map(([mode, draft]) => {
        const slot = slotOf(mode, world);
        return { slot, ...this.#save(slot, draft) };
      });
      const chosen = Object.fromEntries(saves.map(({ slot, id }) => [slot, id]));
      writeTab(key.replace(OLD_PREFIX, SHOWN_PREFIX), chosen);
      const stored = await Promise.all(saves.map(({ isStored }) => isStored));
      if (stored.every(Boolean)) sessionStorage.removeItem(key);
    }
  }
}
