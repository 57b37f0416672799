/** <evo-lab-page>: lays out the Lab's panels for the width at hand, and decides when they render. */
import { render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { takeDroppedFiles } from "../kit/files.js";
import { button, html, icon, nothing } from "../kit/index.js";
import { Lab } from "./lab.js";
import { Charts } from "./panes/charts.js";
import { Family } from "./panes/family.js";
import { Inspector } from "./panes/inspector.js";
import { Interventions } from "./panes/interventions.js";
import { Population } from "./panes/population.js";
import { Race } from "./panes/race.js";
import { Runs } from "./panes/runs.js";
import { Settings } from "./panes/settings.js";
import { BodyEditor } from "./parts/body-editor.js";
import { empty } from "./parts/controls.js";
import { banners, heading, toolbar } from "./parts/toolbar.js";
import { Welcome } from "./parts/welcome.js";
import { inWords } from "./parts/words.js";

const TITLES = {
  settings: "Settings",
  population: "Population",
  inspector: "Individual",
  charts: "Charts",
  family: "Family",
  race: "Race",
  god: "Play god",
  runs: "Runs",
};
/** @typedef {keyof typeof TITLES} Pane */

/** Given this much room, a pane has a column of its own and no tab. */
const COLUMNS = { settings: matchMedia("(min-width: 76rem)"), inspector: matchMedia("(min-width: 54rem)") };
/** While a run goes on, the page renders this often, or waits this many times as long as a render takes. */
const [RENDER_MS, WORK_PER_RENDER] = [250, 20];
/** So that "Saved 2 min ago" stays true. */
const CLOCK_MS = 10000;
const NEED_CODE = ["race", "god"];
const SETTINGS_FILE = /\.(toml|json)$/i;

export default class Page extends HTMLElement {
  lab = new Lab(
    () => this.#update(),
    () => this.#updateSoon(),
  );
  #settings = new Settings(this.lab);
  #runs = new Runs(this.lab);
  #welcome = new Welcome(this.lab);
  #bodyEditor = new BodyEditor(this.lab);
  /** @type {Record<Pane, {view: () => unknown}> | undefined} */
  #panes;
  /** @type {import("./focus.js").Focus | undefined} What the panes were made for. */
  #focus;
  #picks = 0;
  /** @type {import("../runtime/python.js").Python | undefined} */
  #python;
  /** @type {Promise<void> | undefined} */
  #loading;
  #failure = "";
  #isDue = false;
  #timer = 0;
  #renderMs = 0;

  connectedCallback() {
    const { lab } = this;
    for (const room of Object.values(COLUMNS)) room.addEventListener("change", lab.update);
    addEventListener("hashchange", () => lab.worlds.length && lab.address.arrive());
    addEventListener("beforeunload", (event) => lab.session?.saveError && event.preventDefault());
    document.addEventListener("visibilitychange", lab.update);
    takeDroppedFiles(document.documentElement, (file) => lab.attempt(() => this.#takeFile(file)));
    setInterval(lab.updateSoon, CLOCK_MS);
    this.#loading = this.#load();
  }

  /** @param {File} file */
  async #takeFile(file) {
    await this.#loading;
    if (!this.lab.session) return;
    if (/\.py$/i.test(file.name)) return this.lab.code.take(file);
    await (SETTINGS_FILE.test(file.name) ? this.#settings.load(file) : this.lab.import(file));
  }

  async #load() {
    this.#failure = "";
    this.#python = this.lab.engine.pool.primary;
    this.#python.addEventListener("progress", this.lab.update);
    this.#update();
    await this.lab.begin().catch((error) => {
      this.#failure = inWords(error);
    });
    this.#update();
  }

  #update() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      const began = performance.now();
      this.#render();
      this.#renderMs = performance.now() - began;
    });
  }

  #updateSoon() {
    if (document.hidden) return;
    this.#timer ||= setTimeout(
      () => {
        this.#timer = 0;
        this.#update();
      },
      Math.max(RENDER_MS, WORK_PER_RENDER * this.#renderMs),
    );
  }

  #render() {
    const { session, dialog } = this.lab;
    if (!session) {
      this.dataset.state = this.#failure ? "error" : "loading";
      const failure = html`<p class="notice" role="alert">${this.#failure}${button("Try again", () => this.#load())}</p>`;
      render(this.#failure ? failure : this.#welcome.loading(this.#python), this);
      return;
    }
    const { generation, digest } = session.info;
    const state = session.error
      ? "error"
      : session.state === "paused" && !generation
        ? "ready"
        : session.state;
    Object.assign(this.dataset, { state, generation, digest, run: session.id });
    render(this.#view(), this);
    const modal = /** @type {HTMLDialogElement} */ (this.querySelector("dialog"));
    if (dialog && !modal.open) modal.showModal();
    if (!dialog && modal.open) modal.close();
  }

  #currentPanes() {
    const { lab } = this;
    if (!this.#panes || this.#focus !== lab.focus) {
      this.#focus = lab.focus;
      this.#picks = 0;
      this.#panes = {
        settings: this.#settings,
        population: new Population(lab, () => [this.#runs.recent(), this.#welcome.worlds()]),
        inspector: new Inspector(lab),
        charts: new Charts(lab),
        family: new Family(lab),
        race: new Race(lab),
        god: new Interventions(lab, this.#bodyEditor),
        runs: this.#runs,
      };
    }
    return this.#panes;
  }

  #view() {
    const { lab } = this;
    const panes = this.#currentPanes();
    const columns = Object.entries(COLUMNS).flatMap(([name, room]) => (room.matches ? name : []));
    const tabs = /** @type {Pane[]} */ (Object.keys(TITLES).filter((name) => !columns.includes(name)));
    // Without a column for it, an individual that is picked comes to the front. A family tree shows it already.
    if (lab.focus.picks !== this.#picks && tabs.includes("inspector") && lab.tab !== "family") {
      lab.tab = "inspector";
      const bar = this.querySelector(".lab-tabs");
      bar?.scrollIntoView({ block: "start" });
      // What had the focus is about to go.
      bar?.querySelectorAll("button")[tabs.indexOf("inspector")].focus({ preventScroll: true });
    }
    this.#picks = lab.focus.picks;
    const front = tabs.find((name) => name === lab.tab) ?? "population";
    /** @param {Pane} name */
    const tab = (name) =>
      html`<button aria-current=${name === front} @click=${() => lab.set(lab, { tab: name })}>${TITLES[name]}</button>`;
    /** @param {Pane} name */
    const view = (name) =>
      lab.session.lacksCode && NEED_CODE.includes(name)
        ? empty("This needs the run’s code to be running.")
        : panes[name].view();
    /** @param {Pane} name */
    const pane = (name) =>
      keyed(
        panes[name],
        html`<section class="lab-pane stack" aria-label=${TITLES[name]}>${view(name)}</section>`,
      );
    /** @param {Pane} name */
    const column = (name) =>
      columns.includes(name) ? html`<div class="lab-card lab-${name}">${pane(name)}</div>` : nothing;
    return html`${heading(lab)} ${toolbar(lab)} ${banners(lab)} ${lab.code.view()}
      <div class="lab-columns" data-columns=${columns.length}>
        ${column("settings")}
        <div class="lab-card"><nav class="lab-tabs" aria-label="Parts of the Lab">${tabs.map(tab)}</nav>${pane(front)}</div>
        ${column("inspector")}
      </div>
      ${this.#toast(lab.dialog ? undefined : (lab.toast ?? lab.undoable.at(-1)))} ${this.#dialog()}`;
  }

  /** @param {import("./lab.js").Toast} [toast] */
  #toast(toast) {
    const { lab } = this;
    /** @param {import("./lab.js").Toast} toast */
    const message = (toast) => {
      const undo = async () => {
        await toast.undo?.();
        lab.dismiss(toast);
      };
      const earlier = toast.undo ? lab.undoable.length - 1 : 0;
      return html`<div class="lab-toast" role=${toast.failed ? "alert" : nothing}>
        <span>${toast.text}${earlier ? html` <span class="muted">(${earlier} more to undo)</span>` : nothing}</span>
        ${toast.undo ? html`<button data-once data-ignores-fields @click=${() => lab.attempt(undo)}>Undo</button>` : nothing}
        <button class="quiet" data-once data-ignores-fields aria-label="Dismiss" @click=${() => lab.dismiss(toast)}>${icon("close")}</button>
      </div>`;
    };
    return html`<div class="lab-toasts" aria-live="polite">${toast ? keyed(toast, message(toast)) : nothing}</div>`;
  }

  #dialog() {
    const { lab } = this;
    const { dialog } = lab;
    const content = () => html`<header>
        <h2>${dialog?.title}</h2>
        <button class="quiet" aria-label="Close" @click=${() => lab.show()}>${icon("close")}</button>
      </header>
      <div class="stack">${dialog?.view()}</div>
      ${this.#toast(lab.toast)}`;
    /** @param {{target: HTMLDialogElement}} event */
    const closed = ({ target }) => target.open || lab.show();
    return html`<dialog aria-label=${dialog?.title ?? nothing} @close=${closed}>${dialog ? content() : nothing}</dialog>`;
  }
}
