/** The runs pane: what this browser has stored. */
import { repeat } from "lit-html/directives/repeat.js";
import { fileButton } from "../../kit/files.js";
import { button, counted, html, nothing, number } from "../../kit/index.js";
import { ago } from "../../kit/time.js";
import { empty, facts, nameBox, subheading } from "../parts/controls.js";
import { score } from "../parts/words.js";

/** @typedef {import("../../runtime/storage/run-library.js").Entry} Entry */

const RECENT = 3;

export class Runs {
  #lab;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const lab = this.#lab;
    const stored = lab.stored("runs");
    return html`${subheading(
      "Stored in this browser",
      fileButton("Import a run", (file) => lab.attempt(() => lab.import(file))),
    )}
      ${stored.status()}
      ${stored.value?.length === 0 ? empty("Nothing yet. A run is stored from its first generation on.") : this.#list(stored.value ?? [])}
      <p class="help">A browser may clear what a site has stored: Safari does after a week without a visit. Export the runs that matter. A file dropped on this page is imported.</p>
      ${this.#deleted()}`;
  }

  #deleted() {
    const lab = this.#lab;
    const entries = lab.stored("deleted").value ?? [];
    /** @param {Entry} entry */
    const item = ({ id, name, generation }) => html`<li aria-label="${name}, deleted">
      <span>${name} <span class="muted">· ${counted(generation, "generation")}</span></span>
      ${button("Restore", () => lab.attempt(() => lab.engine.library.restore(id)), { once: true })}
    </li>`;
    return entries.length
      ? html`${subheading("Deleted in the last hour")}<ul class="lab-list">${entries.map(item)}</ul>`
      : nothing;
  }

  /** The latest few, for someone who comes back. */
  recent() {
    const entries = this.#lab.stored("runs").value ?? [];
    return entries.length ? [subheading("Carry on"), this.#list(entries.slice(0, RECENT))] : nothing;
  }

  /** @param {Entry[]} entries */
  #list(entries) {
    return html`<ul class="lab-list lab-runs">${repeat(
      entries,
      ({ id }) => id,
      (entry) => this.#item(entry),
    )}</ul>`;
  }

  /** @param {Entry} entry */
  #item({ id, name, world, seed, generation, unseen, bytes, savedAt, code }) {
    const lab = this.#lab;
    const { library } = lab.engine;
    const isOpen = id === lab.session.id;
    /** @param {string} to */
    const rename = (to) => (isOpen ? lab.rename(to) : library.rename(id, to.trim() || name));
    const remove = async () => {
      if (isOpen && !(await lab.start(await lab.draft()))) return;
      if (isOpen) lab.tab = "runs";
      await library.remove(id);
      lab.say(`Deleted “${name}”.`, () => library.restore(id));
    };
    const about = [
      lab.worlds.find((one) => one.name === world)?.title ?? world,
      code && "own code",
      `seed ${seed}`,
      counted(generation, "generation"),
      `champion ${score(unseen)}`,
      `${number(bytes / 1e6, bytes < 1e5 ? 2 : 1)} MB`,
      ago(savedAt),
    ];
    return html`<li aria-label=${name} aria-current=${isOpen}>
      <div>${nameBox("Name", name, rename)}${facts(about)}</div>
      <span class="row">
        ${button(isOpen ? "Is open" : "Open", () => lab.attempt(() => lab.open(id)), { disabled: isOpen, once: true })}
        <button class="quiet" data-once @click=${() => lab.attempt(remove)}>Delete</button>
      </span>
    </li>`;
  }
}
