/** What compare and search share: the experiment that their form describes, the stored ones, and the exports. */

import { button, counted, download, html, nothing, number } from "../../../kit/index.js";
import { storageProblem, storedList, undoNotice } from "../../../kit/stored-list.js";
import { InputError } from "../../../runtime/python.js";
import { taskQueue } from "../../../runtime/queue.js";
import { Store } from "../../../runtime/storage/store.js";
import { commandLine } from "./command.js";
import { ExperimentForm } from "./form.js";
import { migrate } from "./migration.js";
import { OpenExperiment } from "./open-experiment.js";

/** @typedef {import("../../../runtime/storage/store.js").Entry} Entry Its fields are `entry` of `experiments.outline`, `done` and `total`. */

export class Experiment extends ExperimentForm {
  static styles = ["chapters/experiments/styles.css", "kit/styles/stored.css"];

  /** "compare" or "search". */
  kind = "";
  /** What the list of stored ones is called. */
  listLabel = "";
  /** @type {string[]} What Python must install before the experiment can open. */
  wheels = [];
  /** @type {Store | undefined} */
  #storeOfKind;
  /** @type {OpenExperiment | undefined} There is none until the form's question is started, or has stored runs. */
  #open;
  /** @type {Record<string, any>} The fields of an entry for the form's question. */
  #asked = {};
  /** @type {Entry | undefined} An experiment of another release, which is on show in place of the form. */
  #archived;
  /** @type {{id?: string} | undefined} What Clear took away, while it can be undone. */
  #cleared;
  /** @type {Promise<unknown> | undefined} */
  #installed;
  /** Tasks that open or close an experiment never overlap. */
  #inTurn = taskQueue();

  get status() {
    return this.#open?.status;
  }

  /** Its sections, by the names of their tabs. @param {any} _report @returns {Record<string, unknown>} */
  results(_report) {
    return {};
  }

  /** The fields that show an archived experiment another way. @param {any} _question @param {(changes: object) => unknown} _change @returns {unknown} */
  archiveForm(_question, _change) {
    return nothing;
  }

  setup() {
    return this.#inTurn(async () => {
      // After a retry this is another Python.
      await this.#close();
      [this.#asked, this.#installed] = [{}, undefined];
      await this.#store.load();
      await migrate(this.kind, this.#store, async (name, journal) => {
        await this.#install();
        return this.call("chapters.experiments.archive.describe", { name, journal });
      });
    });
  }

  /** A question that Python accepts replaces the open experiment, whose finished runs stay stored. */
  compute() {
    return this.#inTurn(async () => {
      const outline = await this.call("chapters.experiments.experiment.outline", {
        question: { kind: this.kind, ...this.values },
      });
      if (!this.#archived && JSON.stringify(outline.entry) === JSON.stringify(this.#asked)) return outline;
      this.#asked = outline.entry;
      await this.#showStored();
      return outline;
    });
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    if (this.state === "running") this.pause();
  }

  /** Call one of the open experiment's functions. @param {string} name @param {object} [keywords] */
  ask(name, keywords) {
    return this.#open?.ask(name, keywords);
  }

  async start() {
    const open = await this.#inTurn(async () => {
      this.state = "running";
      this.#cleared = undefined;
      return (
        this.#open ??
        this.#begin("chapters.experiments.experiment.begin", {
          question: this.#asked.question,
          journal: null,
          others: [],
        })
      );
    }).catch((error) => this.#halt(error));
    if (this.state !== "running" || open !== this.#open) return;
    const isFinished = await open.work().catch((error) => this.#halt(error));
    if (isFinished && open === this.#open) this.state = "done";
  }

  pause() {
    this.#open?.scheduler.pause();
    this.state = "paused";
  }

  /** @param {unknown} error @returns {never} */
  #halt(error) {
    this.pause();
    throw error;
  }

  get #store() {
    if (!this.#storeOfKind) {
      this.#storeOfKind = new Store(this.kind);
      this.#storeOfKind.addEventListener("change", () => this.update());
    }
    return this.#storeOfKind;
  }

  /** @param {() => Promise<unknown>} task */
  #act(task) {
    return this.attempt(() => this.#inTurn(task));
  }

  #install() {
    if (this.wheels.length) this.#installed ??= this.python?.install(this.wheels);
    return this.#installed;
  }

  /** Show what is stored for the form's question, in its own entry or in others. @param {string} [id] Its own, if it has several. */
  async #showStored(id) {
    await this.#close();
    const { question, name, keys } = this.#asked;
    const entries = this.#store.entries.filter(({ deletedAt }) => !deletedAt);
    const own = entries.find((entry) => entry.id === id) ?? entries.find((entry) => entry.name === name);
    const related = entries.filter(
      (entry) => entry !== own && entry.keys?.some((/** @type {string} */ key) => keys.includes(key)),
    );
    const [journal = null, ...others] = await Promise.all(
      [own, ...related].map((entry) => entry && this.#store.read(entry.id)),
    );
    if (!own && !related.length) return;
    await this.#begin(
      "chapters.experiments.experiment.begin",
      { question, journal, others: others.filter(Boolean) },
      own?.id,
    );
    this.#settle();
  }

  /** @param {Entry} entry */
  async #showArchived(entry) {
    const journal = await this.#store.read(entry.id);
    if (!journal) throw new InputError("That is no longer stored in this browser.");
    await this.#close();
    await this.#begin(
      "chapters.experiments.archive.begin",
      { question: entry.question ?? null, journal },
      entry.id,
    );
    this.#archived = entry;
    this.#settle();
  }

  /** @param {string} opener A Python function. @param {Record<string, unknown>} keywords @param {string} [id] */
  async #begin(opener, keywords, id) {
    await this.#install();
    const open = new OpenExperiment({
      python: /** @type {import("../../../runtime/python.js").Python} */ (this.python),
      handle: await this.call(opener, keywords),
      store: this.#store,
      id,
      fields: this.#asked,
      onChange: () => this.update(),
      onError: (error) => this.attempt(() => this.#halt(error)),
    });
    await open.look();
    this.#open = open;
    return open;
  }

  async #close() {
    try {
      await this.#open?.close();
    } finally {
      this.#open = this.#archived = this.#cleared = undefined;
      if (this.state !== "loading") this.#settle();
    }
  }

  #settle() {
    const { done = 0, total = 0 } = this.status ?? {};
    this.state = !done ? "ready" : done < total ? "paused" : "done";
  }

  /** @param {Entry} entry */
  async #reopen(entry) {
    if (entry.release !== this.#asked.release) return this.#inTurn(() => this.#showArchived(entry));
    const { kind: _, ...values } = entry.question;
    await this.change(values);
    await this.#inTurn(async () => this.#open?.id === entry.id || this.#showStored(entry.id));
  }

  /** Runs that it shares with other stored experiments stay in those. */
  async #clear() {
    const open = this.#open;
    if (!open) return;
    await this.#close();
    if (open.id) await this.#store.remove(open.id);
    this.#cleared = { id: open.id };
  }

  async #undoClear() {
    if (!this.#cleared) return;
    const { id } = this.#cleared;
    if (id) await this.#store.restore(id);
    await this.#showStored(id);
  }

  /** @param {Entry} entry */
  #delete({ id, name }) {
    // While it runs, each save gives it another id.
    const isOpen = id === this.#open?.id || (this.state === "running" && name === this.#asked.name);
    return this.#act(async () => {
      if (isOpen && !this.#archived) return this.#clear();
      if (isOpen) await this.#showStored();
      await this.#store.remove(id);
    });
  }

  /** @param {Entry} entry */
  async #restore({ id, name }) {
    if (id === this.#cleared?.id) return this.#undoClear();
    await this.#store.restore(id);
    if (name === this.#asked.name && !this.#open) await this.#showStored(id);
  }

  view() {
    const [{ status }, archived] = [this, this.#archived];
    const sections = status?.done ? this.results(status.report) : { Results: this.#noResults() };
    const [first] = Object.keys(sections);
    const warnings = status?.report.warnings.map(
      (/** @type {string} */ text) => html`<p class="muted">${text}</p>`,
    );
    const extras = this.hasAttribute("hide-controls")
      ? {}
      : { Command: archived ? nothing : commandLine(this.result.command), Stored: this.#storedList() };
    return html`${archived ? this.#archiveHead(archived) : this.form()} ${this.#toolbar()}
      ${storageProblem(this.#store, "Results will be lost on leaving, unless you export them.")}
      <div class="experiment-results">${this.tabs({ ...sections, [first]: [sections[first], warnings], ...extras })}</div>`;
  }

  #noResults() {
    if (this.#cleared) return undoNotice("The runs were cleared.", () => this.#act(() => this.#undoClear()));
    const words =
      this.state === "running"
        ? "The first run is under way."
        : "Press Start, and the runs appear here as they finish.";
    return html`<p class="panel no-results" data-picture>${words}</p>`;
  }

  /** @param {Entry} entry */
  #archiveHead(entry) {
    /** @param {object} changes */
    const change = (changes) =>
      this.#inTurn(() => this.#showArchived({ ...entry, question: { ...entry.question, ...changes } }));
    return html`<p class="panel"><strong>${entry.title}</strong><br>Evolarium ${entry.release} did these runs. The rules
        of ${this.#asked.release} may differ, so they can be seen and exported, but not added to.</p>
      ${this.archiveForm(entry.question, change)}`;
  }

  #storedList() {
    /** @param {Entry} entry */
    const facts = ({ done, total, question, release }) => [
      `${number(done, 0)} of ${counted(total, "run")}`,
      ...(question?.start ? [`from ${question.start}`] : []),
      ...(question ? [counted(question.generations, "generation")] : []),
      ...(release === this.#asked.release ? [] : [`Evolarium ${release}`]),
    ];
    return storedList({
      label: this.listLabel,
      entries: this.#store.entries,
      openId: this.#open?.id,
      facts,
      actions: {
        open: (entry) => this.attempt(() => this.#reopen(entry)),
        remove: (entry) => this.#delete(entry),
        restore: (entry) => this.#act(() => this.#restore(entry)),
      },
    });
  }

  #toolbar() {
    const { state, status } = this;
    const done = Math.min((status?.done ?? 0) + (this.#open?.scheduler.underWay ?? 0), status?.total ?? 0);
    const main =
      state === "running"
        ? button("Pause", () => this.pause(), { icon: "pause", primary: true })
        : button(state === "paused" ? "Resume" : "Start", () => this.attempt(() => this.start()), {
            icon: "play",
            primary: true,
            disabled: state === "done",
          });
    /** @param {"csv" | "json"} form */
    const save = async (form) =>
      download(
        new Blob([await this.ask("file", { form })]),
        `${this.#archived?.title.split(":")[0] ?? this.values.world} ${this.kind}`,
        form,
      );
    const disabled = !status?.done;
    const clear = button("Clear", () => this.#act(() => this.#clear()), {
      icon: "reset",
      disabled,
      once: true,
    });
    const waiting = state === "running" ? (this.wheels.length ? "Loading Optuna…" : "Starting…") : "";
    return html`<div class="row">
      ${this.#archived ? button("Back to the form", () => this.#act(() => this.#showStored()), { primary: true }) : html`${main} ${clear}`}
      ${button("CSV", () => this.attempt(() => save("csv")), { disabled })}
      ${button("JSON", () => this.attempt(() => save("json")), { disabled })}
      <span class="row end muted">${
        status
          ? html`<progress aria-label="Runs" max=${status.total} value=${done}></progress>
            ${number(status.done, 0)} of ${number(status.total, 0)} runs`
          : waiting
      }</span>
    </div>`;
  }
}
