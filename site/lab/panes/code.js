/** For a run of a person's own code: that code, shown before it is run, with what it prints and its faults. */
import { fileButton, readCode } from "../../kit/files.js";
import { button, html, icon, nothing } from "../../kit/index.js";
import { faultOf } from "../../runtime/engine/own-code.js";
import { InputError } from "../../runtime/python.js";
import { Query } from "../query.js";

/**
 * @typedef {import("../../runtime/engine/controller.js").Need} Need
 * @typedef {import("../../runtime/engine/own-code.js").CodeFile} CodeFile
 */

const TITLES = { world: "The world", formula: "The fitness formula", operators: "The operators" };

export class Code {
  /** @type {import("../../runtime/python.js").Fault | undefined} From loading the code, or from stopping it. */
  fault;
  /** @type {WeakMap<Error, import("../../runtime/python.js").Fault>} A fault is marked again only if it is another. */
  #faults = new WeakMap();
  #lab;
  #editor;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#editor = new Query(lab.update);
  }

  /** @param {Need} need @returns {CodeFile | undefined} */
  #fileFor({ kind, name, text, world }) {
    const given = this.#lab.session.code?.files.find((file) => file.kind === kind);
    return given ?? (kind === "formula" && text ? { kind, name, text, world, from: "a file" } : undefined);
  }

  /** Whether all of it is here, and on show. */
  get canRun() {
    const { info, session } = this.#lab;
    const isWhole = info.needs.every((need) => this.#fileFor(need));
    return isWhole && Boolean(this.#editor.value) && !session.code?.isStarting;
  }

  /** Gives whether it now runs. */
  async run() {
    const { session, info } = this.#lab;
    if (!this.canRun) return false;
    this.fault = undefined;
    await session.runCode(info.needs.flatMap((need) => this.#fileFor(need) ?? [])).catch((error) => {
      this.fault = faultOf(error);
    });
    return !this.fault;
  }

  /** @param {File} file @param {Need} [need] By default, the first that has no code yet. */
  async take(file, need) {
    const { session, info } = this.#lab;
    const wanted = info.needs.filter(({ text }) => !text);
    const { kind, name, world } = need ?? wanted.find((one) => !this.#fileFor(one)) ?? wanted[0] ?? {};
    if (!session.code || !name || !kind || kind === "program")
      throw new InputError("this run needs no Python file. To evolve with one, open it on the Code page");
    const text = await readCode(file);
    session.code.stop();
    const others = session.code.files.filter((one) => one.kind !== kind);
    // A run knows its world by the name that the file had then.
    session.code.files = [...others, { kind, name, text, world, from: "a file" }];
    session.error = null;
    this.fault = undefined;
  }

  view() {
    const lab = this.#lab;
    const { code, lacksCode, error } = lab.session;
    if (!code) return nothing;
    if (lab.info.needs.some(({ kind }) => kind === "program")) {
      return html`<p class="notice lab-note">This run’s world is part of a Python program, and only that program can go on with it.
        Its charts, brains and family tree are all here.</p>`;
    }
    /** @type {typeof import("../../kit/code-editor.js") | undefined} */
    const editor = this.#editor.ask([], () => import("../../kit/code-editor.js"));
    if (!editor) return this.#editor.status();
    if (error && !this.#faults.has(error)) this.#faults.set(error, faultOf(error));
    const fault = this.fault ?? (error ? this.#faults.get(error) : undefined);
    const stop = () => lab.set(this, { fault: code.stop() });
    const stopButton = html`<button data-ignores-fields @click=${stop}>${icon("close")}Stop the code</button>`;
    return html`<section class="lab-card lab-code stack" aria-label="Code">
      <details .open=${lacksCode || Boolean(fault)}>
        <summary @click=${(/** @type {Event} */ event) => lacksCode && event.preventDefault()}>${this.#status()}</summary>
        <div class="stack">${lab.info.needs.map((need) => this.#listing(editor, need, fault))}</div>
      </details>
      ${editor.faultNotice(fault)}${editor.codeOutput(code.sandbox)}
      ${code.sandbox?.isSlow || code.isStarting ? html`<div class="row">${stopButton}</div>` : nothing}
      ${lacksCode && this.canRun ? html`<div class="row">${button("Run the code, but stay paused", () => lab.attempt(() => this.run()))}</div>` : nothing}
    </section>`;
  }

  #status() {
    const { session, info } = this.#lab;
    if (session.code?.isStarting) return "Starting a sandbox for the code…";
    if (!session.lacksCode) return "This run’s code is at work, in a sandbox.";
    return info.needs.every((need) => this.#fileFor(need))
      ? "This run needs its code to go on, and to replay. Nothing runs until you press Run."
      : "A run file holds no code. To go on with this run, or to replay it, open the code that it was made with.";
  }

  /**
   * @param {typeof import("../../kit/code-editor.js")} editor @param {Need} need
   * @param {import("../../runtime/python.js").Fault | undefined} fault
   */
  #listing({ codeEditor }, need, fault) {
    const lab = this.#lab;
    const [file, label] = [this.#fileFor(need), TITLES[/** @type {CodeFile["kind"]} */ (need.kind)]];
    const name = file?.name ?? need.name;
    const open = fileButton(file ? "Open another file" : `Open ${name}`, (given) =>
      lab.attempt(() => this.take(given, need)),
    );
    return html`<div class="row">
        <span><b>${label}</b> ${need.kind === "formula" ? nothing : html`<code>${name}</code>`}
          ${file?.from ? html`<span class="muted">came from ${file.from}</span>` : nothing}</span>
        ${need.text ? nothing : html`<span class=${file ? "end" : ""}>${open}</span>`}
      </div>
      ${file ? codeEditor({ label, text: file.text, fault: [name, need.name].includes(`${fault?.file}`) ? fault : undefined }) : nothing}`;
  }
}
