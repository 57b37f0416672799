/** <evo-run>: evolution in any world, with its champion on show and its settings open to change. */
import { runPython } from "../runtime/python.js";
import { playerOf } from "../views/player.js";
import {
  button,
  choice,
  fitnessChart,
  html,
  nothing,
  number,
  player,
  settingsForm,
  stats,
  Widget,
} from "./index.js";
import { latest } from "./latest.js";

/** Flat out, Python evolves for this long before it answers, so Pause never waits much longer. */
const SLICE_SECONDS = 0.25;
/** A champion stays on show for the shorter time if the run has doubled in length since, and else for the longer. */
const [SHORT_SHOW_SECONDS, LONG_SHOW_SECONDS] = [4, 15];
/** In place of a generation: a typical individual from before any selection. */
const NEWBORN = 0;

export default class Run extends Widget {
  static heading = "Evolution, live";
  static sources = ["runs.run.Run.step", "runs.run.Run.ask", "runs.run.Run.tell"];
  /** @type {typeof Widget.inputs} */
  static inputs = {
    world: { value: "pellets" },
    seed: { value: 1, label: "Seed", min: 0, step: 1, help: "The same seed and settings give the same run." },
    preset: { value: "default" },
    settings: { value: {} },
    generations: { value: 0, min: 0, step: 1 },
    show: { value: "mutation." },
    pace: { value: 20, min: 0.1 },
    autostart: { value: false },
  };

  /** @type {number | undefined} Names the run in calls to evolarium.browser.engine.runs. */
  run;
  /** @type {any[]} One for each generation so far. */
  records = [];
  /** @type {import("./controls.js").Setting[]} */
  settings = [];
  /** @type {import("../views/player.js").Replay | undefined} */
  replay;
  /** The generation whose champion `replay` shows. */
  shown = NEWBORN;
  flatOut = false;
  /** @type {string[]} What the world scores beside fitness, its headline first. */
  measures = [];
  /** @type {string[]} Why any settings from an attribute or a link have no effect. */
  unapplied = [];

  /** @type {number | undefined} The generation that the reader chose to watch, in place of the latest. */
  #pinned;
  #shownAt = 0;
  /** @type {Record<string, unknown>} Mid-run changes, which a reset keeps. */
  #edits = {};
  /** @type {WeakMap<object, Record<string, unknown>>} Of settings that came from the form, those still to be accepted. */
  #entered = new WeakMap();
  #rate = Number.NaN;
  /** Whether the reader wants it to run. `state` follows once the generation under way is in. */
  #going = false;
  /** @type {Promise<unknown> | undefined} */
  #opening;

  get generation() {
    return this.records.length;
  }

  connectedCallback() {
    super.connectedCallback();
    if (this.hasAttribute("autostart")) this.begin();
  }

  connect() {
    return runPython();
  }

  async setup() {
    // After a retry this may be another Python, where the old number would name someone else's run.
    this.run = undefined;
  }

  /** Any change of the inputs starts a new run. */
  async compute() {
    const first = this.run === undefined;
    this.pause();
    const opening = this.#open();
    this.#opening = opening.catch(() => {});
    await opening;
    await this.#fetchReplay(NEWBORN);
    if (first && this.values.autostart) this.start();
  }

  async #open() {
    const { world, seed, preset, settings } = this.values;
    const entered = this.#entered.get(settings);
    const recipe = { world, seed, preset, earlier: settings, settings: entered };
    const started = await this.call("engine.runs.start", { ...recipe, replacing: this.run });
    // What the reader's own edit has switched off is no mistake, and comes back if the edit is undone.
    Object.assign(this, started, { records: [] }, entered && { unapplied: [] });
    if (entered) this.#entered.set(settings, {});
    this.#pinned = undefined;
    this.#edits = {};
    this.#rate = Number.NaN;
    this.dataset.generation = "0";
    delete this.dataset.digest;
    if (this.state !== "loading" && !this.#going) this.state = "ready";
    this.emit("run-reset");
  }

  start() {
    if (this.state === "done" || this.#going) return;
    this.#going = true;
    this.state = "running";
    if (!this.generation) {
      this.#pinned = undefined;
      this.#shownAt = performance.now();
    }
    return this.attempt(this.#evolve);
  }

  pause() {
    this.#going = false;
    this.update();
  }

  /** One generation: the next or, if it is running, the one under way. */
  step() {
    if (this.state === "done") return;
    if (this.#going) return this.pause();
    return this.attempt(async () => {
      await this.#advance(1);
      await this.#catchUp();
    });
  }

  /** Back to generation 0, with the settings as they are now. */
  reset() {
    return this.set(this.#withSettings(this.#edits));
  }

  /** @param {Record<string, unknown>} values @param {Record<string, unknown>} [entered] Those that must take effect. */
  #withSettings(values, entered = {}) {
    const settings = { ...this.values.settings, ...values };
    this.#entered.set(settings, entered);
    return { settings };
  }

  /** Change a setting to a value or to typed text. It rejects if Python refuses. @param {string} key @param {unknown} entry */
  async edit(key, entry) {
    const changes = { [key]: entry };
    if (this.state === "ready") return this.change(this.#withSettings(changes, changes));
    this.settings = await this.call("engine.runs.change", { run: this.run, changes });
    this.#edits[key] = this.settings.find((setting) => setting.key === key)?.value;
    this.emit("run-change", { key, value: this.#edits[key] });
    this.update();
  }

  /** Show a generation's champion, or a newborn for 0. With none, follow the latest. @param {number} [generation] */
  watch(generation) {
    this.#pinned = generation;
    return this.attempt(() => this.#catchUp());
  }

  embedAttributes() {
    const given = { ...this.values.settings, ...this.#edits };
    const inEffect = this.settings.filter(({ key, used }) => used && key in given);
    const settings = Object.fromEntries(inEffect.map(({ key, value }) => [key, value]));
    return {
      ...super.embedAttributes(),
      ...(Object.keys(given).length > 0 && { settings: JSON.stringify(settings) }),
    };
  }

  /** Each answer from the worker sends the next call. A hidden tab slows timers and frames, but not messages. */
  async #loop() {
    while (this.#going && this.isConnected) {
      const began = performance.now();
      const count = await this.#advance(this.flatOut ? Number.MAX_SAFE_INTEGER : 1);
      if (this.#showIsOver()) await this.#catchUp();
      const spare = began + 1000 / this.values.pace - performance.now();
      if (spare > 0 && !this.flatOut && !document.hidden)
        await new Promise((wake) => setTimeout(wake, spare));
      const rate = (1000 * count) / (performance.now() - began);
      this.#rate = Number.isNaN(this.#rate) ? rate : 0.8 * this.#rate + 0.2 * rate;
    }
  }

  #evolve = latest(async () => {
    try {
      await this.#loop();
    } finally {
      this.#going = false;
      if (this.state === "running") this.state = "paused";
    }
    await this.#catchUp();
  });

  /** Evolve for at most `count` generations or one slice, and return how many it was. @param {number} count */
  async #advance(count) {
    // Typing a value and clicking Start opens a run and starts it in one gesture.
    await this.#opening;
    const { run } = this;
    const until = this.values.generations || null;
    const records = await this.call("engine.runs.step", { run, count, until, seconds: SLICE_SECONDS });
    if (run !== this.run || !records.length) return 0;
    this.records.push(...records);
    const { generation, digest, solved } = records.at(-1);
    Object.assign(this.dataset, { generation, digest });
    if (this.state === "ready") this.state = "paused";
    if (solved || generation === until) {
      this.#going = false;
      this.state = "done";
    }
    this.emit("run-generation", { records });
    this.update();
    return records.length;
  }

  #showIsOver() {
    const stage = playerOf(this);
    const watched = this.onScreen && !document.hidden && !this.flatOut && stage?.playing;
    const seconds = this.generation >= 2 * this.shown ? SHORT_SHOW_SECONDS : LONG_SHOW_SECONDS;
    return watched && performance.now() - this.#shownAt > 1000 * seconds;
  }

  async #catchUp() {
    const wanted = this.#pinned ?? this.generation;
    if (wanted !== this.shown) await this.#fetchReplay(wanted);
  }

  /** @param {number} generation */
  async #fetchReplay(generation) {
    const { run } = this;
    const replay = await (generation === NEWBORN
      ? this.call("engine.runs.newborn", { run })
      : this.call("engine.runs.replay", { run, generation }));
    if (run !== this.run) return;
    Object.assign(this, { replay, shown: generation });
    this.#shownAt = performance.now();
    this.emit("run-replay", { replay, generation });
    this.update();
  }

  view() {
    return html`${this.toolbar()}
      <div class="split">
        <div class="stack">${this.stage()}</div>
        <div class="stack">${stats(this.figures())}${this.charts()}</div>
      </div>
      ${this.extras()} ${this.form()}`;
  }

  toolbar() {
    const { state } = this;
    const disabled = state === "done" || state === "error";
    const main =
      this.#going && !disabled
        ? button("Pause", () => this.pause(), { icon: "pause", primary: true })
        : button(this.generation ? "Resume" : "Start", () => this.start(), {
            icon: "play",
            primary: true,
            disabled,
          });
    const toggleFlatOut = () => {
      this.flatOut = !this.flatOut;
      this.update();
    };
    const pinned = this.#pinned;
    const watchable = {
      newborn: "Newborn",
      ...(pinned && { picked: `Gen. ${pinned}` }),
      latest: "Latest champion",
    };
    const watching = pinned ? "picked" : pinned === NEWBORN || !this.generation ? "newborn" : "latest";
    /** @param {string} key */
    const watch = (key) => this.watch({ newborn: NEWBORN, picked: pinned }[key]);
    const unapplied = this.unapplied.map(
      (why) => html`<p class="problem" role="alert">Not applied: ${why}.</p>`,
    );
    return html`${unapplied}<div class="row toolbar">
      ${main}
      ${button("Step", () => this.step(), { icon: "step", disabled })}
      ${button("Reset", () => this.reset(), { icon: "reset", disabled: state === "ready" || state === "error" })}
      ${button("Flat out", toggleFlatOut, { icon: "fast", pressed: this.flatOut })}
      <span class="row end">
        <span class="muted">Watch</span>
        ${choice("Whom to watch", watchable, watching, watch)}
      </span>
    </div>`;
  }

  /** @param {import("../views/player.js").Options} [options] For the player, such as a subclass's `onFrame`. */
  stage(options) {
    const [who, generation] =
      this.shown === NEWBORN ? ["Typical of generation", 1] : ["Champion of generation", this.shown];
    return player(this.replay?.world ?? this.values.world, this.replay, {
      label: `${who} ${generation}`,
      status: { [who]: generation },
      paused: this.flatOut && this.state === "running",
      onEnd: () => this.watch(this.#pinned),
      ...options,
    });
  }

  /** @returns {Record<string, unknown>} */
  figures() {
    const record = this.records.at(-1);
    const [headline] = this.measures;
    return {
      [record?.solved ? "Solved in generation" : "Generation"]: this.generation,
      ...(headline
        ? { [`Mean ${headline}`]: number(record?.[headline], 2) }
        : { Champion: number(record?.unseen) }),
      ...(record?.species > 1 && { Species: record.species }),
      "Generations a second": number(this.#rate, 1),
    };
  }

  /** @returns {unknown} */
  charts() {
    const marks = this.shown ? [{ x: this.shown, label: "On show" }] : [];
    return html`${fitnessChart(this.records, { height: 270, marks, onPick: (generation) => this.watch(generation) })}
      <p class="help">Thin lines are the scores that selection saw, luck included. The thick line is the champion's
        score on episodes that selection never saw. Click the chart to watch any generation.</p>`;
  }

  /** What a subclass adds between the pictures and the settings. @returns {unknown} */
  extras() {
    return nothing;
  }

  /** @returns {unknown} */
  form() {
    /** @type {string[]} */
    const wanted = this.values.show.split(/[\s,]+/);
    const shown = wanted.flatMap((name) =>
      this.settings.filter(({ key }) => (name.endsWith(".") ? key.startsWith(name) : key === name)),
    );
    const begun = this.state !== "ready";
    return html`<div class="fields panel">
      ${settingsForm(shown, (key, entry) => this.edit(key, entry), { begun })} ${this.control("seed", { disabled: begun })}
    </div>`;
  }
}
