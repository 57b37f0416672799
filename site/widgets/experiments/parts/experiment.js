/** What compare and search share: a form, a crew, a journal that survives a reload, and the exports. */
import { Library, StorageError } from "../../../runtime/library.js";
import { button, download, field, html, nothing, number, Widget } from "../../kit/index.js";
import { latest } from "../../kit/latest.js";
import { Crew, rest } from "./crew.js";
import { commandLine } from "./figures.js";

const BETWEEN_LOOKS_MS = 400;
const library = new Library();

/** The inputs that both have. @param {{world: string, seeds: number, generations: number, objective: string}} values */
export const commonInputs = ({ world, seeds, generations, objective }) => ({
  world: { value: world, label: "World" },
  objective: {
    value: objective,
    label: "Judge",
    help: "The champion and the population are scored on unseen episodes.",
    choices: { champion: "The champion", population: "The population", solving: "Time to solve" },
  },
  measure: { value: "fitness", label: "Measure", help: "What is scored, and what the curves show." },
  generations: {
    value: generations,
    label: "Budget",
    unit: "generations",
    help: "Every run gets as many episodes as the first recipe needs for this many.",
    min: 1,
    max: 1000,
    step: 1,
    log: true,
  },
  seeds: { value: seeds, label: "Seeds", help: "Runs of each recipe.", min: 3, max: 200, step: 1, log: true },
});

export class Experiment extends Widget {
  static styles = ["experiments"];

  /** "compare" or "search". */
  kind = "";
  /** @type {string[]} What Python must install before the experiment can open. */
  wheels = [];
  /** @type {{done: number, total: number, report: any} | undefined} */
  news;
  /** @type {number | undefined} */
  #handle;
  /** @type {Crew | undefined} There is one while the experiment that the form describes is open. */
  #crew;
  /** @type {Promise<unknown> | undefined} */
  #installed;
  #name = "";
  #question = "";
  #storageProblem = "";

  /** The inputs that make sense in any world. @returns {Record<string, unknown>} */
  example() {
    return {};
  }

  /** The fields that only this kind has. @returns {unknown} */
  form() {
    return nothing;
  }

  /** @param {any} _report @returns {unknown} */
  results(_report) {
    return nothing;
  }

  async setup() {
    // After a retry this is another Python.
    await this.#crew?.dismiss();
    this.#crew = this.#handle = this.#installed = this.news = undefined;
    this.#question = "";
  }

  /** A question that Python accepts replaces the open experiment, whose finished runs stay stored. */
  async compute() {
    const question = { kind: this.kind, ...this.values };
    const outline = await this.call("experiments.outline", { question });
    if (JSON.stringify(question) === this.#question) return outline;
    this.#question = JSON.stringify(question);
    await this.#close();
    this.#name = outline.name;
    const [saved] = (await this.#stored(() => library.kept(this.#shelf))) ?? [];
    if (saved) await this.#open(saved.value);
    if (this.state !== "loading" || saved) this.state = this.#resting;
    return outline;
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    if (this.state === "running") this.pause();
  }

  /** Call one of the open experiment's functions. @param {string} name @param {object} [keywords] */
  ask(name, keywords) {
    return this.call(`experiments.${name}`, { handle: this.#handle, ...keywords });
  }

  async start() {
    const question = this.#question;
    this.state = "running";
    if (!this.#crew) await this.#open(null);
    if (this.state !== "running" || question !== this.#question) return;
    const isFinished = await this.#crew?.work().catch((error) => {
      this.state = "paused";
      throw error;
    });
    if (!isFinished) return;
    await this.#look();
    if (question === this.#question) this.state = "done";
  }

  pause() {
    this.#crew?.pause();
    this.state = "paused";
  }

  async forget() {
    await this.#close();
    await this.#stored(() => library.discard(this.#shelf, "journal"));
    this.state = "ready";
  }

  get #shelf() {
    return `experiment/${this.#name}`;
  }

  get #resting() {
    return !this.news ? "ready" : this.news.done < this.news.total ? "paused" : "done";
  }

  /** @param {Uint8Array | null} saved */
  async #open(saved) {
    const question = this.#question;
    if (this.wheels.length) this.#installed ??= this.python?.install(this.wheels);
    await this.#installed;
    const handle = await this.call("experiments.begin", { question: JSON.parse(question), saved });
    if (question !== this.#question || this.#crew) return this.call("experiments.close", { handle });
    this.#handle = handle;
    this.#crew = new Crew(
      (name, keywords) => this.ask(name, keywords),
      (isFinishedRun) => (isFinishedRun ? this.attempt(this.#lookSoon) : this.update()),
    );
    await this.#look();
  }

  async #close() {
    await this.#crew?.dismiss();
    await this.#look();
    const handle = this.#handle;
    this.#crew = this.#handle = this.news = undefined;
    if (handle) await this.call("experiments.close", { handle });
  }

  /** Take in the results so far, and store the journal. */
  async #look() {
    const [crew, shelf] = [this.#crew, this.#shelf];
    if (!crew) return;
    const { journal, ...news } = await this.ask("look");
    if (crew !== this.#crew) return;
    this.news = news;
    this.update();
    if (news.done) await this.#stored(() => library.keep(shelf, "journal", journal));
  }

  #lookSoon = latest(() => this.#look().then(() => rest(BETWEEN_LOOKS_MS)));

  /** An experiment works without storage too. @template T @param {() => Promise<T>} task */
  async #stored(task) {
    try {
      const answer = await task();
      this.#storageProblem = "";
      return answer;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.#storageProblem = `${error.message} Results will be lost on leaving, unless you export them.`;
    }
  }

  /** Text fields for a list: an empty one adds an item, and emptying one removes it. @param {string} key @param {(place: number, isNew: boolean) => string} label */
  list(key, label) {
    /** @type {string[]} */
    const items = this.values[key];
    return [...items, ""].map((value, place) =>
      field({
        name: `${key}-${place}`,
        label: label(place, place === items.length),
        value,
        onChange: (text) =>
          this.change({ [key]: items.toSpliced(place, 1, ...(text.trim() ? [text.trim()] : [])) }),
      }),
    );
  }

  /** The fields of the inputs that both have. @param {Partial<import("../../kit/controls.js").Field>} [seeds] */
  commonFields(seeds) {
    const { worlds, measures } = this.result;
    const { choices = {} } = /** @type {typeof Widget} */ (this.constructor).inputs.objective;
    const { solving: _, ...scored } = choices;
    const titles = Object.fromEntries(Object.entries(worlds).map(([name, { title }]) => [name, title]));
    /** @param {string} world */
    const move = (world) => {
      const objective = worlds[world].solvable ? "solving" : "champion";
      return this.change({ ...this.example(), world, objective, measure: "fitness" });
    };
    return html`${this.control("world", { choices: titles, onChange: move, initial: undefined })}
      ${this.control("objective", { choices: worlds[this.values.world].solvable ? choices : scored, initial: undefined })}
      ${this.control("measure", { choices: Object.fromEntries(measures.map((/** @type {string} */ name) => [name, name])) })}
      ${this.control("generations")} ${this.control("seeds", seeds)}`;
  }

  view() {
    const { news } = this;
    return html`${this.form()} ${this.#reference()} ${this.#toolbar()}
      ${this.#storageProblem ? html`<p class="notice" role="alert">${this.#storageProblem}</p>` : nothing}
      ${news?.done ? this.results(news.report) : nothing}
      ${news?.report.warnings.map((/** @type {string} */ text) => html`<p class="muted">${text}</p>`)}
      <div class="optional">${commandLine(this.result.command)}</div>`;
  }

  #toolbar() {
    const { state, news } = this;
    const done = Math.min((news?.done ?? 0) + (this.#crew?.underWay ?? 0), news?.total ?? 0);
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
      download(new Blob([await this.ask("file", { form })]), `${this.values.world} ${this.kind}`, form);
    const disabled = !news?.done;
    const waiting = state === "running" ? (this.wheels.length ? "Loading Optuna…" : "Starting…") : "";
    return html`<div class="row">
      ${main} ${button("Clear", () => this.attempt(() => this.forget()), { icon: "reset", disabled })}
      ${button("CSV", () => this.attempt(() => save("csv")), { disabled })}
      ${button("JSON", () => this.attempt(() => save("json")), { disabled })}
      <span class="row end muted">${
        news
          ? html`<progress aria-label="Runs" max=${news.total} value=${done}></progress>
            ${number(news.done, 0)} of ${number(news.total, 0)} runs`
          : waiting
      }</span>
    </div>`;
  }

  #reference() {
    /** @type {{presets: string[], settings: import("../../kit/controls.js").Setting[]}} */
    const { presets, settings } = this.result;
    const rows = settings.map(({ key, value, choices, low, high, help, used }) => {
      const range = choices.length ? choices.join("/") : low === null ? "" : `${low}..${high}`;
      return html`<tr class=${used ? "" : "muted"}><th scope="row"><code>${key}</code></th>
        <td>${String(value) || "none"}</td><td>${range.replaceAll("/", " / ")}</td><td>${help}</td></tr>`;
    });
    return html`<details class="optional">
      <summary>This world's presets and settings</summary>
      <p>Presets: ${presets.map((name) => html`<code>${name}</code> `)} Grey settings have no effect with the defaults.</p>
      <div class="scrolls listing" tabindex="0"><table>
        <thead><tr><th>Key</th><th>Default</th><th>Allowed</th><th>Meaning</th></tr></thead><tbody>${rows}</tbody>
      </table></div>
    </details>`;
  }
}
