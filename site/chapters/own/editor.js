/** <evo-own-editor>: a fitness formula or a whole world, typed in Python. Only the Run button runs it. */

import { fileButton, takeDroppedFiles } from "../../kit/files.js";
import { button, choice, counted, download, html, icon, nothing, Widget } from "../../kit/index.js";
import { InputError, PythonStopped } from "../../runtime/python.js";
import { storageProblem, storedList, undoNotice } from "../experiments/parts/stored-list.js";
import { codeBox, showFaultyLine } from "./parts/code.js";
import { Drafts, slotOf } from "./parts/drafts.js";
import { results } from "./parts/results.js";
import { Runner } from "./parts/runner.js";

/** @typedef {import("../../runtime/storage/store.js").Entry} Entry */

const MODES = { world: "A world", formula: "A fitness formula" };
/** @type {Record<string, string>} Any other world starts with its own fitness. */
const FORMULAS = {
  pellets: "# The same chase, on as little effort as possible.\n100 * pellets + progress - 60 * effort",
  snake: "# Stay alive, and never mind the food.\nmoves",
  walker: "# Walk backwards.\n-distance",
};
/** As in evolarium.runs.own.script. */
const MOST_BYTES = 200_000;

/** As a text box gives them. @param {string} text */
const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

export default class extends Widget {
  static heading = "A world of your own";
  static sources = ["runs.own.world.OwnWorld", "runs.own.formula.rescored", "evolution.novelty"];
  static styles = ["chapters/own/styles.css", "kit/styles/stored.css"];
  /** @type {typeof Widget.inputs} An empty formula or code stands for the example. */
  static inputs = {
    mode: { value: "world", choices: MODES },
    world: { value: "walker", label: "World" },
    formula: { value: "" },
    code: { value: "" },
    seed: { value: 1, label: "Seed", min: 0, step: 1 },
    generations: { value: 100, label: "Generations", min: 1, max: 5000, step: 1, log: true },
  };

  #runner = new Runner(() => {
    this.state = this.#runner.busy ? "running" : this.#runner.phase === "done" ? "done" : "ready";
    queueMicrotask(() => showFaultyLine(this));
  });
  /** @type {{name: string, title: string, measures: string[]}[]} */
  #worlds = [];
  #maze = "";
  #drafts = new Drafts();
  /** @type {{slot: string, draft: import("./parts/drafts.js").Draft} | undefined} What Undo brings back. */
  #replaced;
  /** @type {Promise<void> | undefined} */
  #draftsLoaded;

  async setup() {
    this.#worlds = await this.call("engine.forms.worlds");
    const response = await fetch(new URL("../../examples/maze.py", import.meta.url)).catch(() => undefined);
    if (!response?.ok)
      throw new PythonStopped("The example did not load. Check the connection and try again.");
    this.#maze = await response.text();
    this.#draftsLoaded ??= this.#loadDrafts();
    await this.#draftsLoaded;
    takeDroppedFiles(this, (file) => this.attempt(() => this.#open(file)));
  }

  #loadDrafts() {
    const { code, formula, world } = this.values;
    const linked = { world: withPlainLineEnds(code), [slotOf("formula", world)]: withPlainLineEnds(formula) };
    this.#drafts.store.addEventListener("change", () => this.update());
    return this.#drafts.load(JSON.stringify([this.id, code, formula]), linked, world);
  }

  async compute() {
    const names = this.#worlds.map(({ name }) => name);
    if (!names.includes(this.values.world)) throw new InputError(`world must be one of ${names.join(", ")}.`);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#runner.stop();
  }

  embedAttributes() {
    const { code, formula, ...others } = super.embedAttributes();
    const draft = this.#draft;
    return draft ? { ...others, [this.#isFormula ? "formula" : "code"]: draft.text } : others;
  }

  get #isFormula() {
    return this.values.mode === "formula";
  }

  get #slot() {
    return slotOf(this.values.mode, this.values.world);
  }

  get #draft() {
    return this.#drafts.shown[this.#slot];
  }

  get #text() {
    const example = this.#isFormula ? (FORMULAS[this.values.world] ?? "fitness") : this.#maze;
    return this.#draft?.text ?? example;
  }

  /** @param {string} text */
  #edit(text) {
    this.#drafts.edit(this.#slot, text);
    this.#runner.fault = this.#replaced = undefined;
    this.update();
  }

  /** Put other code in the box, and offer to undo that. @param {(slot: string) => void} put */
  #replace(put) {
    const [slot, draft] = [this.#slot, this.#draft];
    put(slot);
    this.#replaced = draft && draft.text !== this.#text ? { slot, draft } : undefined;
    this.#runner.fault = undefined;
    this.update();
  }

  #undo() {
    if (!this.#replaced) return;
    const { slot, draft } = this.#replaced;
    this.#replace(() => this.#drafts.show(slot, draft));
    this.#replaced = undefined;
    if (draft.id) this.#drafts.store.restore(draft.id);
  }

  /** @param {Entry} entry */
  async #openDraft(entry) {
    const draft = await this.#drafts.read(entry);
    if (!draft) throw new InputError("That draft is no longer stored in this browser.");
    const [mode, world = this.values.world] = entry.slot.split("/");
    await this.change({ mode, world });
    this.#replace((slot) => this.#drafts.show(slot, draft));
  }

  /** @param {Entry} entry */
  #deleteDraft({ id, slot }) {
    const draft = this.#drafts.shown[slot];
    if (draft?.id === id) {
      this.#drafts.show(slot, undefined);
      this.#runner.fault = undefined;
      this.#replaced = { slot, draft };
    }
    return this.#drafts.store.remove(id);
  }

  /** @param {Entry} entry */
  #restoreDraft({ id }) {
    return id === this.#replaced?.draft.id ? this.#undo() : this.#drafts.store.restore(id);
  }

  /** What Run would run now. */
  get #task() {
    const { world, seed } = this.values;
    return { source: this.#text, world: this.#isFormula ? world : null, seed };
  }

  #run() {
    return this.#runner.run(this.#task, this.values.generations);
  }

  /** @param {Record<string, string>} changes */
  #switch(changes) {
    this.#runner.fault = undefined;
    return this.change(changes);
  }

  /** @param {File} file A world's. */
  async #open(file) {
    if (file.size > MOST_BYTES) throw new InputError(`${file.name} is over 200,000 bytes, the limit.`);
    const text = await file.text();
    if (/[\0\ufffd]/.test(text)) throw new InputError(`${file.name} is not text in UTF-8.`);
    await this.#switch({ mode: "world" });
    this.#replace((slot) =>
      this.#drafts.add(slot, { text: withPlainLineEnds(text), from: "a file", file: file.name }),
    );
  }

  #save() {
    download(new Blob([this.#text], { type: "text/x-python" }), "world", "py");
  }

  view() {
    return html`${choice("What to write", MODES, this.values.mode, (mode) => this.attempt(() => this.#switch({ mode })))}
      <div class="own-sides"><div class="own-writing">${this.#writing()}</div>${this.tabs({
        Results: results(this.#runner, this.#task),
        Settings: this.controls("seed", "generations"),
        Drafts: this.hasAttribute("hide-controls") ? nothing : this.#list(),
      })}</div>`;
  }

  #writing() {
    const { busy, fault, printed } = this.#runner;
    const draft = this.#draft;
    const box = codeBox({
      label: this.#isFormula ? "Fitness formula" : "The world, in Python",
      text: this.#text,
      faultyLine: fault?.line,
      onInput: (text) => this.#edit(text),
      onRun: () => this.#run(),
    });
    const warning = html`<p class="own-warning">This code came from ${draft?.from}. Read it to its end, on line ${this.#text.split("\n").length}, before you press Run:
      it can reach the network, and the runs that you have saved on this site.</p>`;
    return html`${draft?.from ? warning : nothing}
      <div class="row">
        ${button("Run", () => this.#run(), { icon: "play", primary: true, disabled: busy })}
        <button type="button" data-ignores-fields ?disabled=${!busy} @click=${() => this.#runner.stop()}>${icon("close")}Stop</button>
        <span class="row end">
          ${this.#isFormula ? nothing : this.#files()}
          ${button("Example", () => this.#replace((slot) => this.#drafts.show(slot, undefined)), { icon: "reset", disabled: !draft })}
        </span>
      </div>
      ${this.#guide()}${box}
      ${storageProblem(this.#drafts.store, `Your code is not saved. ${this.#isFormula ? "Copy it" : "Press Save to download it"} before you leave.`)}
      ${fault ? html`<p class="notice" role="alert">${fault.line ? `Line ${fault.line}` : "Fault"}: ${fault.cause}</p>` : nothing}
      ${this.#replaced?.slot === this.#slot ? undoNotice("The code in the box was replaced.", () => this.#undo()) : nothing}
      ${printed ? html`<pre class="own-printed" tabindex="0" aria-label="What the code printed">${printed}</pre>` : nothing}`;
  }

  #guide() {
    if (!this.#isFormula) {
      return html`<p class="help own-guide"><code>episode</code> plays one life: it asks the <code>brain</code> what to do, may draw
        with the <code>pen</code>, and returns the fitness and the measures. Try setting <code>novelty.weight</code> to 0.</p>`;
    }
    const choices = Object.fromEntries(this.#worlds.map(({ name, title }) => [name, title]));
    const measures = this.#worlds.find(({ name }) => name === this.values.world)?.measures ?? [];
    return html`<div class="fields">${this.control("world", { choices, initial: undefined, onChange: (world) => this.#switch({ world }) })}</div>
      <p class="help">One Python expression of ${measures.map((name) => html`<code>${name}</code>, `)}and the world’s usual
        <code>fitness</code>. It may use <code>abs</code>, <code>min</code>, <code>max</code>, <code>sqrt</code>,
        <code>exp</code> and <code>log</code>.</p>`;
  }

  #files() {
    const open = fileButton("Open", (file) => this.attempt(() => this.#open(file)));
    return html`${open}${button("Save", () => this.#save())}`;
  }

  #list() {
    /** @param {Entry} entry */
    const facts = ({ slot, lines, from }) => {
      const world = this.#worlds.find(({ name }) => slot === slotOf("formula", name));
      return [
        world ? `A formula for ${world.title}` : "A world",
        counted(lines, "line"),
        ...(from ? [`from ${from}`] : []),
      ];
    };
    return storedList({
      label: "Drafts in this browser",
      entries: this.#drafts.store.entries,
      openId: this.#draft?.id,
      facts,
      actions: {
        open: (entry) => this.attempt(() => this.#openDraft(entry)),
        remove: (entry) => this.#deleteDraft(entry),
        restore: (entry) => this.#restoreDraft(entry),
      },
    });
  }
}
