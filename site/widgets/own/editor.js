/** <evo-own-editor>: a fitness formula or a whole world, typed in Python. Only the Run button runs it. */
import { InputError, PythonStopped } from "../../runtime/python.js";
import { firing } from "../../views/network.js";
import {
  button,
  choice,
  download,
  fitnessChart,
  html,
  nothing,
  player,
  stats,
  Widget,
} from "../kit/index.js";
import { codeBox, showFaultyLine } from "./parts/code.js";
import { Runner } from "./parts/runner.js";

const MODES = { world: "A world", formula: "A fitness formula" };
/** @type {Record<string, string>} Any other world starts with its own fitness. */
const FORMULAS = {
  pellets: "# The same chase, on as little effort as possible.\n100 * pellets + progress - 60 * effort",
  snake: "# Stay alive, and never mind the food.\nmoves",
  walker: "# Walk backwards.\n-distance",
};
/** As in evolarium.runs.own.script. */
const MOST_BYTES = 200_000;

export default class extends Widget {
  static heading = "A world of your own";
  static sources = ["runs.own.world.OwnWorld", "runs.own.formula.rescored", "evolution.novelty"];
  static styles = ["own"];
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
  /** @type {Record<string, {text: string, from?: string}>} By mode: what stands in place of the example. */
  #drafts = {};
  #shelf = "";

  async setup() {
    this.#worlds = await this.call("session.worlds");
    const response = await fetch(new URL("../../examples/maze.py", import.meta.url)).catch(() => undefined);
    if (!response?.ok)
      throw new PythonStopped("The example did not load. Check the connection and try again.");
    this.#maze = await response.text();
    // Each link has drafts of its own, so that it neither replaces the person's work nor is hidden by it.
    const { code, formula } = this.values;
    this.#shelf = `evolarium-own/${JSON.stringify([this.id, code, formula])}`;
    const kept = this.#kept();
    this.#drafts = JSON.parse(kept ?? "{}");
    for (const [mode, text] of Object.entries({ world: code, formula }))
      if (text && !kept) this.#take(mode, text, "a link");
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
    const draft = this.#drafts[this.values.mode];
    return draft ? { ...others, [this.#isFormula ? "formula" : "code"]: draft.text } : others;
  }

  get #isFormula() {
    return this.values.mode === "formula";
  }

  get #text() {
    const example = this.#isFormula ? (FORMULAS[this.values.world] ?? "fitness") : this.#maze;
    return this.#drafts[this.values.mode]?.text ?? example;
  }

  /** Drafts outlast a reload of the tab, where the browser allows it. @param {string} [drafts] To keep. */
  #kept(drafts) {
    try {
      if (drafts) sessionStorage.setItem(this.#shelf, drafts);
      return sessionStorage.getItem(this.#shelf);
    } catch {
      return null;
    }
  }

  /** @param {string} mode @param {string | undefined} text None is the example. @param {string} [from] Where, if it was not typed. */
  #take(mode, text, from) {
    if (text === undefined) delete this.#drafts[mode];
    else this.#drafts[mode] = { text: text.replace(/\r\n?/g, "\n"), from };
    this.#kept(JSON.stringify(this.#drafts));
    this.#runner.fault = undefined;
    this.update();
  }

  #run() {
    const { world, seed, generations } = this.values;
    return this.#runner.run({ source: this.#text, world: this.#isFormula ? world : null, seed }, generations);
  }

  /** @param {Record<string, string>} changes */
  #switch(changes) {
    this.#runner.clear();
    return this.change(changes);
  }

  /** @param {HTMLInputElement} chooser */
  async #open(chooser) {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (!file) return;
    if (file.size > MOST_BYTES) throw new InputError(`${file.name} is over 200,000 bytes, the limit.`);
    const text = await file.text();
    if (/[\0\ufffd]/.test(text)) throw new InputError(`${file.name} is not text in UTF-8.`);
    this.#runner.clear();
    this.#take("world", text, "a file");
  }

  #save() {
    download(new Blob([this.#text], { type: "text/x-python" }), "world", "py");
  }

  view() {
    return html`${choice("What to write", MODES, this.values.mode, (mode) => this.attempt(() => this.#switch({ mode })))}
      <div class="own-sides"><div class="stack">${this.#writing()}</div><div class="stack">${this.#results()}</div></div>`;
  }

  #writing() {
    const { busy, fault, printed } = this.#runner;
    const { mode } = this.values;
    const draft = this.#drafts[mode];
    const box = codeBox({
      label: this.#isFormula ? "Fitness formula" : "The world, in Python",
      text: this.#text,
      faultyLine: fault?.line,
      onInput: (text) => this.#take(mode, text, draft?.from),
      onRun: () => this.#run(),
    });
    const warning = html`<p class="own-warning">This code came from ${draft?.from}. Read it to its end, on line ${this.#text.split("\n").length}, before you press Run:
      it can reach the network, and the runs that you have saved on this site.</p>`;
    return html`${this.#guide()}${draft?.from ? warning : nothing}${box}
      ${fault ? html`<p class="notice" role="alert">${fault.line ? `Line ${fault.line}: ` : ""}${fault.cause}</p>` : nothing}
      <div class="row">
        ${button("Run", () => this.#run(), { icon: "play", primary: true, disabled: busy })}
        ${button("Stop", () => this.#runner.stop(), { icon: "close", disabled: !busy })}
        <span class="row end">
          ${this.#isFormula ? nothing : this.#files()}
          ${button("Example", () => confirm("Replace your code with the example?") && this.#take(mode, undefined), { icon: "reset", disabled: !draft })}
        </span>
      </div>
      ${printed ? html`<pre class="own-printed" tabindex="0" aria-label="What the code printed">${printed}</pre>` : nothing}
      ${this.controls("seed", "generations")}`;
  }

  #guide() {
    if (!this.#isFormula) {
      return html`<p class="help"><code>episode</code> plays one life: it asks the <code>brain</code> what to do, may draw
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
    /** @param {{target: HTMLInputElement}} event */
    const chosen = ({ target }) => this.attempt(() => this.#open(target));
    const choose = () => /** @type {HTMLElement} */ (this.querySelector("input[type=file]")).click();
    return html`<input type="file" accept=".py,.txt" hidden @change=${chosen}>
      ${button("Open", choose)}${button("Save", () => this.#save())}`;
  }

  #status() {
    const { phase, records } = this.#runner;
    const ending = records.at(-1)?.solved ? "Solved in" : "Finished after";
    return {
      idle: "Nothing runs until you press Run.",
      starting: "Starting a Python for your code…",
      running: `Evolving generation ${records.length + 1}…`,
      stopped: records.length ? `Stopped after generation ${records.length}.` : "Stopped.",
      failed: "It stopped on a fault.",
      done: `${ending} generation ${records.length}.`,
    }[phase];
  }

  #results() {
    const { records, champion, busy } = this.#runner;
    const status = html`<p class=${champion ? "help" : "own-empty"} role="status" aria-busy=${busy}>${this.#status()}</p>`;
    if (!champion) return status;
    const { replay, scores } = champion;
    const picture =
      replay.scene.shapes?.length === 0
        ? html`${firing(replay, 0, { height: 260 })}<p class="help">The champion’s brain. Draw with the pen to see it act.</p>`
        : player(replay.world, replay, { label: "The champion" });
    const figures = Object.entries(scores).map(([name, value]) => [
      name[0].toUpperCase() + name.slice(1),
      value,
    ]);
    return html`${status}${picture}${stats(Object.fromEntries(figures))}${fitnessChart(records, { height: 180 })}`;
  }
}
