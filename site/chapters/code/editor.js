/** <evo-own-editor>: a world, a fitness formula or a set of operators, typed in Python. Only the Run button runs it. */

import { codeEditor, codeOutput, faultNotice } from "../../kit/code-editor.js";
import { fileStem } from "../../kit/download.js";
import { fileButton, readCode, takeDroppedFiles, withPlainLineEnds } from "../../kit/files.js";
import { button, choice, counted, download, field, html, nothing, Widget } from "../../kit/index.js";
import { storageProblem, storedList, undoNotice } from "../../kit/stored-list.js";
import { InputError, runPython } from "../../runtime/python.js";
import { Drafts, slotOf } from "./parts/drafts.js";
import { EXAMPLES, exampleFormula, fetchExamples } from "./parts/examples.js";
import { results, stopButton } from "./parts/results.js";
import { Runner } from "./parts/runner.js";

/** @typedef {import("../../runtime/storage/store.js").Entry} Entry */

const MODES = { world: "A world", formula: "A fitness formula", operators: "Operators" };
/** @type {Record<string, {input: string, label: string}>} The input that holds each one's code, and its editor's name. */
const BOXES = {
  world: { input: "code", label: "The world, in Python" },
  formula: { input: "formula", label: "Fitness formula" },
  operators: { input: "operators", label: "The operators, in Python" },
};
const TITLES = Object.fromEntries(Object.entries(EXAMPLES).map(([name, { title }]) => [name, title]));
const WORLD_EXAMPLES = { flappy: "", compiled_flappy: "", maze: "" };

/** @param {string} name Any text. */
const fileName = (name) => `${fileStem(name.replace(/\.py$/i, ""))}.py`;

/** @param {string} text A file's. */
const modeOf = (text) =>
  !/\bepisode\b/.test(text) && /^def (mutate|crossover|distance|select)\(/m.test(text)
    ? "operators"
    : "world";

/** Python reads the values. @param {string} text Such as "population=50; strategy=species". */
function settingsIn(text) {
  const pairs = text
    .split(";")
    .flatMap((pair) => (pair.trim() ? [pair.split("=").map((side) => side.trim())] : []));
  if (pairs.some((pair) => pair.length !== 2))
    throw new InputError("Write each as key=value, with a semicolon between them.", "settings");
  return Object.fromEntries(pairs);
}

export default class extends Widget {
  static heading = "Your own Python";
  static sources = ["runs.run.Run.step", "runs.evolver", "evolution.novelty"];
  static styles = ["chapters/code/styles.css", "kit/styles/stored.css"];
  /** @type {typeof Widget.inputs} Empty code, or an empty formula or operators, stands for the example. */
  static inputs = {
    mode: { value: "world", choices: MODES },
    example: { value: "maze", choices: WORLD_EXAMPLES },
    world: { value: "walker", label: "World" },
    operatorsWorld: { value: "snake", label: "World" },
    formula: { value: "" },
    code: { value: "" },
    operators: { value: "" },
    seed: { value: 1, label: "Seed", min: 0, step: 1 },
    generations: { value: 100, label: "Generations", min: 1, max: 5000, step: 1, log: true },
    settings: { value: "", label: "Other settings", help: "Such as population=50; strategy=species" },
  };

  #runner = new Runner(() => {
    this.state = this.#runner.busy ? "running" : this.#runner.phase === "done" ? "done" : "ready";
  });
  /** @type {{name: string, title: string, measures: string[]}[]} */
  #worlds = [];
  /** @type {Record<string, string>} */
  #examples = {};
  /** @type {Record<string, string>} The input `settings`, once it has been read. */
  #settings = {};
  #drafts = new Drafts();
  /** @type {{slot: string, draft: import("./parts/drafts.js").Draft} | undefined} What Undo brings back. */
  #replaced;
  /** @type {Promise<void> | undefined} */
  #draftsLoaded;

  /** The one that holds a run while its code is not running. */
  connect() {
    return runPython();
  }

  async setup() {
    [this.#worlds, this.#examples] = await Promise.all([this.call("engine.forms.worlds"), fetchExamples()]);
    this.#draftsLoaded ??= this.#loadDrafts();
    await this.#draftsLoaded;
    takeDroppedFiles(this, (file) => this.attempt(() => this.#open(file)));
  }

  #loadDrafts() {
    const { code, formula, operators, world } = this.values;
    const linked = { world: code, operators, [slotOf("formula", world)]: formula };
    for (const slot in linked) linked[slot] = withPlainLineEnds(linked[slot]);
    this.#drafts.store.addEventListener("change", () => this.update());
    return this.#drafts.load(JSON.stringify([this.id, code, formula]) + operators, linked, world);
  }

  async compute() {
    const names = this.#worlds.map(({ name }) => name);
    for (const key of ["world", "operatorsWorld"])
      if (!names.includes(this.values[key]))
        throw new InputError(`world must be one of ${names.join(", ")}.`, key);
    this.#settings = settingsIn(this.values.settings);
    await this.#runner.recall(this.#task);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#runner.code.stop();
  }

  embedAttributes() {
    const { code, formula, operators, ...others } = super.embedAttributes();
    const draft = this.#draft;
    return draft ? { ...others, [BOXES[this.values.mode].input]: draft.text } : others;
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

  /** The one that is shown where there is no draft. */
  get #example() {
    return this.values.mode === "world" ? this.values.example : this.values.mode;
  }

  get #text() {
    return this.#draft?.text ?? this.#examples[this.#example] ?? exampleFormula(this.values.world);
  }

  get #name() {
    return fileName(this.#draft ? (this.#draft.file ?? this.values.mode) : this.#example);
  }

  /** What Run would run now. @returns {import("./parts/runner.js").Task} */
  get #task() {
    const { mode: kind, seed } = this.values;
    const world = kind === "world" ? "" : this.values[this.#isFormula ? "world" : "operatorsWorld"];
    const file = { kind, name: this.#name, text: this.#text, from: this.#draft?.from, world };
    const title = this.#worlds.find(({ name }) => name === world)?.title;
    const name = title && `${title} with ${this.#isFormula ? "a formula" : this.#name}, seed ${seed}`;
    return { file, world, seed, name, settings: this.#settings };
  }

  /** @param {{text?: string, file?: string}} changes */
  #edit(changes) {
    const file = this.#isFormula ? undefined : this.#name;
    this.#drafts.edit(this.#slot, { text: this.#text, file, ...changes });
    this.#replaced = undefined;
    this.#forgetFault();
    this.update();
  }

  #forgetFault() {
    if (!this.#runner.busy) this.#runner.fault = undefined;
  }

  /** Put other code in the box, and offer to undo that. @param {(slot: string) => void} put */
  #replace(put) {
    const [slot, draft] = [this.#slot, this.#draft];
    put(slot);
    this.#replaced = draft && draft.text !== this.#text ? { slot, draft } : undefined;
    this.#forgetFault();
    this.update();
    return this.refresh();
  }

  #undo() {
    if (!this.#replaced) return;
    const { slot, draft } = this.#replaced;
    this.#replace(() => this.#drafts.show(slot, draft));
    this.#replaced = undefined;
    if (draft.id) this.#drafts.store.restore(draft.id);
  }

  /** @param {string} example */
  async #openExample(example) {
    const { mode } = EXAMPLES[example];
    await this.#switch(mode === "world" ? { mode, example } : { mode });
    await this.#replace((slot) => this.#drafts.show(slot, undefined));
  }

  /** @param {Entry} entry */
  async #openDraft(entry) {
    const draft = await this.#drafts.read(entry);
    if (!draft) throw new InputError("That file is no longer stored in this browser.");
    const [mode, world = this.values.world] = entry.slot.split("/");
    await this.change({ mode, world });
    await this.#replace((slot) => this.#drafts.show(slot, draft));
  }

  /** @param {Entry} entry */
  #deleteDraft({ id, slot }) {
    const draft = this.#drafts.shown[slot];
    if (draft?.id === id) {
      this.#drafts.show(slot, undefined);
      this.#forgetFault();
      this.#replaced = { slot, draft };
    }
    return this.#drafts.store.remove(id);
  }

  /** @param {Entry} entry */
  #restoreDraft({ id }) {
    return id === this.#replaced?.draft.id ? this.#undo() : this.#drafts.store.restore(id);
  }

  #run() {
    return this.#runner.run(this.#task, this.values.generations);
  }

  /** @param {Record<string, string>} changes */
  #switch(changes) {
    this.#forgetFault();
    return this.change(changes);
  }

  /** @param {File} file */
  async #open(file) {
    const text = await readCode(file);
    await this.#switch({ mode: modeOf(text) });
    await this.#replace((slot) =>
      this.#drafts.add(slot, { text, from: "a file", file: fileName(file.name) }),
    );
  }

  view() {
    const examples = field({
      label: "Start from",
      value: this.#draft ? "" : this.#example,
      choices: this.#draft ? { "": "An example…", ...TITLES } : TITLES,
      onChange: (example) => example && this.#openExample(example),
    });
    return html`<div class="row own-top">
        ${choice("What to write", MODES, this.values.mode, (mode) => this.attempt(() => this.#switch({ mode })))}${examples}
      </div>
      <div class="own-sides"><div class="own-writing">${this.#writing()}</div>${this.tabs({
        Results: results(this, this.#runner, this.#task),
        Settings: this.controls("seed", "generations", "settings"),
        Files: this.hasAttribute("hide-controls") ? nothing : this.#list(),
      })}</div>`;
  }

  #writing() {
    const { busy, fault, code } = this.#runner;
    const [draft, text] = [this.#draft, this.#text];
    const editor = codeEditor({
      label: BOXES[this.values.mode].label,
      text,
      fault: code.files[0]?.text === text ? fault : undefined,
      onInput: (text) => this.#edit({ text }),
      onRun: () => this.#run(),
    });
    const warning = html`<p class="code-warning">This code came from ${draft?.from}. It runs when you press Run, in a sandbox
      where it cannot reach the network or what you have stored.</p>`;
    return html`${draft?.from ? warning : nothing}
      <div class="row">
        ${button("Run", () => this.#run(), { icon: "play", primary: true, disabled: busy })}
        ${stopButton(busy, () => this.#runner.stop())}
        ${this.#isFormula ? nothing : this.#files()}
      </div>
      ${this.#guide()}${editor}
      ${storageProblem(this.#drafts.store, `Your code is not saved. ${this.#isFormula ? "Copy it" : "Press Save to download it"} before you leave.`)}
      ${fault?.cause ? faultNotice(fault) : nothing}
      ${this.#replaced?.slot === this.#slot ? undoNotice("The code in the box was replaced.", () => this.#undo()) : nothing}
      ${codeOutput(code.sandbox)}`;
  }

  #guide() {
    const { mode, world } = this.values;
    if (mode === "world") {
      return html`<p class="help own-guide"><code>episode</code> plays one life: it asks the <code>brain</code> what to do, may draw
        with the <code>pen</code>, and returns the fitness.</p>`;
    }
    const key = this.#isFormula ? "world" : "operatorsWorld";
    const choices = Object.fromEntries(this.#worlds.map(({ name, title }) => [name, title]));
    const menu = this.control(key, {
      choices,
      initial: undefined,
      onChange: (name) => this.#switch({ [key]: name }),
    });
    const measures = this.#worlds.find(({ name }) => name === world)?.measures ?? [];
    const help = this.#isFormula
      ? html`<p class="help">One Python expression of ${measures.map((name) => html`<code>${name}</code>, `)}and the world’s usual
          <code>fitness</code>. It may use the brain’s <code>neurons</code> and <code>links</code>, and <code>abs</code>, <code>min</code>, <code>max</code>, <code>sqrt</code>,
          <code>exp</code> and <code>log</code>.</p>`
      : nothing;
    return html`<div class="own-top">${menu}</div>${help}`;
  }

  #files() {
    const save = () =>
      download(new Blob([this.#text], { type: "text/x-python" }), this.#name.slice(0, -3), "py");
    /** @param {string} name */
    const rename = (name) => this.#edit({ file: fileName(name.trim() || this.#name) });
    return html`<span class="row end own-file">
      ${field({ label: "Name of the file", value: this.#name, bare: true, onChange: rename })}
      ${fileButton("Open", (file) => this.attempt(() => this.#open(file)))}${button("Save", save)}
    </span>`;
  }

  #list() {
    /** @param {Entry} entry */
    const facts = ({ slot, lines, from }) => {
      const world = this.#worlds.find(({ name }) => slot === slotOf("formula", name));
      const kind = world ? `A formula for ${world.title}` : slot === "operators" ? "Operators" : "A world";
      return [kind, counted(lines, "line"), from && `from ${from}`].filter(Boolean);
    };
    return storedList({
      label: "Files in this browser",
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
