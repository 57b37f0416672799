/**
 * "Edit the Python": a reader's own operator in a figure. A widget imports this only once that is pressed.
 * The code is typed here and stored in the browser. No link or attribute holds it, and only Run runs it.
 */
import { html, nothing } from "lit-html";
import { faultOf, OwnCode } from "../runtime/engine/own-code.js";
import { InputError } from "../runtime/python.js";
import { Store } from "../runtime/storage/store.js";
import { useStyles } from "../views/theme.js";
import { codeEditor, codeOutput, faultNotice } from "./code-editor.js";
import { button } from "./controls.js";
import { raceView, readRace } from "./own-race.js";
import { progressBar } from "./progress.js";
import { storageProblem } from "./stored-list.js";

/** How long work in the sandbox gets to end by itself, which saves starting another. */
const STOP_MS = 2000;
const GENOME = html`A genome has <code>links</code>, <code>copy()</code>, <code>open_pairs()</code>,
  <code>add_link(source, target, weight)</code> and <code>split(link)</code>. A link has <code>innovation</code>,
  <code>source</code>, <code>target</code>, <code>weight</code> and <code>enabled</code>.`;
const INDIVIDUAL = html`Each of <code>ranked</code> has <code>fitness</code> and a dict of <code>measures</code>.`;

const drafts = new Store("figure-drafts");
await Promise.all([drafts.load(), useStyles("kit/styles/own-operator.css")]);

export class OwnOperator {
  isOpen = false;
  /** @type {OwnCode | undefined} What the figure runs in place of the built-in operator. */
  inUse;
  /** @type {import("../runtime/python.js").Fault | undefined} */
  fault;

  #widget;
  #name;
  #example = "";
  #text = "";
  /** @type {string | undefined} Of the stored draft. */
  #id;
  /** @type {string | undefined} What the example has just replaced. */
  #replaced;
  /** What was last given to Run. It has the sandbox. */
  #code = new OwnCode([]);
  #isStarting = false;
  #isRacing = false;
  /** @type {import("./own-race.js").Race | undefined} */
  #race;
  /** @type {Set<Promise<unknown>>} */
  #work = new Set();
  #update = () => this.#widget.update();
  #follow = () => {
    this.#code.sandbox?.addEventListener("progress", this.#update);
    this.#update();
  };

  /** @param {import("./widget.js").Widget} widget @param {string} name Such as "mutate". */
  constructor(widget, name) {
    this.#widget = widget;
    this.#name = name;
  }

  /** Fetch the example, and the reader's draft if there is one. */
  async load() {
    const response = await fetch(new URL(`../examples/figures/my_${this.#name}.py`, import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    this.#example = (await response.text()).trimEnd();
    this.#id = drafts.entries.find(({ slot }) => slot === this.#widget.localName)?.id;
    this.#text = (this.#id && (await drafts.read(this.#id))) || this.#example;
    drafts.addEventListener("change", this.#update);
    return this;
  }

  toggle() {
    this.isOpen = !this.isOpen;
    this.#freeIfIdle();
  }

  /** End the sandbox. */
  stop() {
    this.#code.stop();
  }

  /**
   * Have the reader's function work on what the figure shows. The answer is not to be trusted.
   * There is none if it is not in use or fails, and the figure then runs the built-in one.
   * @param {Record<string, unknown>} keywords For the function of this name in evolarium.browser.own.figures.
   */
  async call(keywords) {
    const python = this.inUse?.python;
    const answer = python && (await this.#attempt(() => python.call(`own.figures.${this.#name}`, keywords)));
    if (answer === undefined && !this.#isStarting) this.inUse = undefined;
    return answer;
  }

  /** Show a figure's failure here, if it is the code's doing. Returns whether it is. @param {any} error */
  claim(error) {
    const isOwn = Boolean(
      error instanceof InputError ? error.fault : this.inUse && !this.#widget.python?.failure,
    );
    if (isOwn) this.#fail(error);
    return isOwn;
  }

  /** @param {unknown} error */
  #fail(error, where = "") {
    const fault = faultOf(error);
    [this.fault, this.isOpen] = [{ ...fault, cause: fault.cause + where }, true];
  }

  /** Work in the sandbox, which Stop can end. @template T @param {() => Promise<T>} task @param {string} [where] */
  async #attempt(task, where) {
    const work = task().catch((error) => void this.#fail(error, where));
    this.#work.add(work);
    const result = await work;
    this.#work.delete(work);
    this.#update();
    return result;
  }

  /** Wait for all work to end, and end the sandbox if it does not. */
  async #halt() {
    const code = this.#code;
    this.#isRacing = false;
    this.#update();
    const timer = setTimeout(() => code.stop(), code.isStarting || code.sandbox?.isSlow ? 0 : STOP_MS);
    await Promise.all([this.#widget.pauseOwn(), ...this.#work]);
    clearTimeout(timer);
  }

  /** @param {OwnCode | undefined} code */
  #holdsText = (code) => code?.files[0]?.text === this.#text;

  async #run() {
    if (this.#isStarting) return;
    const [earlier, before, text] = [this.#code, this.inUse, this.#text];
    // The same code keeps its object, so that a run which has it can go on.
    const code =
      [before, earlier].find(this.#holdsText) ??
      new OwnCode([{ kind: "operators", name: "operators.py", text }]);
    this.#isStarting = true;
    await this.#halt();
    if (code !== earlier) this.#race = undefined;
    [this.#code, this.fault] = [code, undefined];
    code.addEventListener("change", this.#follow);
    const sandbox = await this.#attempt(() => code.run(earlier));
    if (sandbox) [this.inUse, this.fault] = [code, undefined];
    this.#isStarting = false;
    await this.#widget.attempt(() =>
      this.#widget.useOwn().catch((error) => {
        this.inUse = before;
        this.#fail(error);
      }),
    );
  }

  async #goBack() {
    await this.#halt();
    [this.inUse, this.fault] = [undefined, undefined];
    await this.#widget.attempt(() => this.#widget.useOwn());
    this.#freeIfIdle();
  }

  #freeIfIdle() {
    if (!this.isOpen && !this.inUse && !this.#work.size) this.stop();
  }

  async #startRace() {
    await this.#halt();
    const { python } = this.#code;
    if (!python || this.#isRacing) return;
    [this.#isRacing, this.fault] = [true, undefined];
    this.#update();
    const race = async () => {
      while (this.#isRacing) {
        this.#race = readRace(await python.call("own.race.advance"));
        if (!(this.#race.done < this.#race.total)) return;
        this.#update();
      }
    };
    await this.#attempt(race, " (in the race)");
    this.#isRacing = false;
    this.#update();
  }

  /** @param {string} text @param {string} [replaced] */
  #write(text, replaced) {
    [this.#text, this.#replaced] = [text, replaced];
    this.#id = drafts.save({ slot: this.#widget.localName }, text, this.#id).id;
    this.#update();
  }

  #status() {
    if (this.#isStarting) return "Starting your code…";
    if (!this.inUse) return `The figure runs the built-in ${this.#name}. Press Run for yours.`;
    if (!this.inUse.python) return "Your code has stopped. Press Run to go on.";
    return this.#holdsText(this.inUse)
      ? "The figure runs your code."
      : "The figure runs your code as it was. Press Run for the changes.";
  }

  view() {
    const status = html`<div class="row own-status">
      <p role="status" ?data-own=${this.inUse?.python}>${this.#status()}</p>
      <button type="button" data-ignores-fields ?disabled=${!this.inUse} @click=${() => this.#goBack()}>Back to the built-in</button>
    </div>`;
    if (!this.isOpen) return this.inUse ? html`<div class="own-operator">${status}</div>` : nothing;

    const [code, replaced, { fault }] = [this.#code, this.#replaced, this];
    const { sandbox } = code;
    const run = () => this.#run();
    const onInput = (/** @type {string} */ text) => this.#write(text);
    const canRace = code.python && this.#holdsText(code) && !this.#isRacing;
    const canStop = this.#isRacing || code.isStarting || sandbox?.isSlow;
    const restore =
      replaced === undefined
        ? button("Restore the example", () => this.#write(this.#example, this.#text), {
            disabled: this.#text === this.#example,
            once: true,
          })
        : button("Bring my code back", () => this.#write(replaced), { once: true });
    return html`<section class="own-operator" aria-label="Your Python">
      <div class="stack">
        ${codeEditor({ label: `Your ${this.#name}, in Python`, text: this.#text, fault, onInput, onRun: run })}
        <div class="row">
          ${button("Run", run, { icon: "play", primary: true })}
          ${button("Race it against the built-in", () => this.#startRace(), { disabled: !canRace })}
          ${button("Stop", () => this.#halt(), { icon: "pause", disabled: !canStop })}
          <span class="end">${restore}</span>
        </div>
      </div>
      <div class="stack">
        ${faultNotice(fault)}${status}
        ${code.isStarting ? progressBar(sandbox) : nothing}
        ${codeOutput(sandbox)}${storageProblem(drafts, "Copy your code to keep it.")}
        ${raceView(this.#race, this.#isRacing)}
        <p class="help" ?hidden=${this.#race}>${this.#name === "select" ? INDIVIDUAL : GENOME}
          What you <code>print</code> shows here. ${this.#widget.ownHint}</p>
      </div>
    </section>`;
  }
}
