/** <evo-run>: evolution in any world, with its champion on show and its settings open to change. */
import { runPython } from "../runtime/python.js";
import { playerOf } from "../views/player.js";
import { FigureRun, figureEngine } from "./figure-run.js";
import {
  button,
  choice,
  fitnessChart,
  html,
  loadPainter,
  nothing,
  number,
  player,
  settingsForm,
  stats,
  Widget,
} from "./index.js";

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

  run = new FigureRun(this, () => this.#follow());
  /** @type {any[]} One for each generation so far, thinned evenly in a long run. */
  records = [];
  /** @type {import("../views/player.js").Replay | undefined} */
  replay;
  /** The generation whose champion `replay` shows. */
  shown = NEWBORN;
  flatOut = false;
  /** The tab of `extras`. */
  extrasName = "More";
  /** @type {string[]} Why any settings from an attribute or a link have no effect. */
  unapplied = [];

  /** @type {number | undefined} The generation that the reader chose to watch, in place of the latest. */
  #pinned;
  #shownAt = 0;
  #isChangedByLink = false;
  /** @type {Map<string, unknown>} The settings in use, before the reader or a link changed any. */
  #opened = new Map();
  /** @type {Map<string, unknown>} The same, before a link changed the preset too. */
  #original = new Map();
  /** @type {WeakMap<object, Record<string, unknown>>} Of settings that came from the form, those still to be accepted. */
  #entered = new WeakMap();
  /** @type {Promise<unknown> | undefined} */
  #opening;

  get session() {
    return this.run.session;
  }

  get generation() {
    return this.records.at(-1)?.generation ?? 0;
  }

  /** Each default is the value that the figure opened with. @returns {import("./controls.js").Setting[]} */
  get settings() {
    return (this.session?.info.settings ?? []).map((one) => ({
      ...one,
      default: this.#opened.get(one.key) ?? one.default,
    }));
  }

  /** The most generations a second. */
  get pace() {
    return this.flatOut ? Number.POSITIVE_INFINITY : this.values.pace;
  }

  connectedCallback() {
    super.connectedCallback();
    if (this.hasAttribute("autostart")) this.begin().then(() => this.values.autostart && this.start());
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.pause();
  }

  connect() {
    return runPython();
  }

  /** Other inputs mean another run. */
  async compute() {
    this.pause();
    const opening = this.#open();
    this.#opening = opening.catch(() => {});
    await opening;
    // The painter's legend takes room, so the figure is not shown without it.
    await Promise.all([this.#fetchReplay(this.generation), loadPainter(this.session.info.world)]);
  }

  get #presetLabel() {
    const { choices } = /** @type {typeof Widget} */ (this.constructor).inputs.preset;
    return choices?.[this.values.preset] ?? this.values.preset;
  }

  get #recipe() {
    const { world, seed, preset, settings } = this.values;
    const operators = this.own?.inUse?.files[0].text;
    const base = operators ? { ...this.settingsFor(operators), ...settings } : settings;
    return { world, seed, preset, operators, base, settings: this.#entered.get(settings) };
  }

  /** Settings that suit a reader's operators, unless they have set others. @param {string} _code */
  settingsFor(_code) {
    return {};
  }

  async #open() {
    const { world, preset, settings: entered } = this.#recipe;
    const base = this.values.settings;
    const engine = await figureEngine();
    await this.run.open(this.#recipe, { code: this.own?.inUse });
    // What the reader's own edit has switched off is no mistake, and comes back if the edit is undone.
    this.unapplied = entered ? [] : await engine.call("engine.forms.unapplied", { world, preset, base });
    if (entered) this.#entered.set(base, {});
    /** @param {string} preset */
    const valuesOf = async (preset) => {
      const all = await engine.settings({ world, preset, base: this.initial.settings });
      return new Map(all.filter(({ used }) => used).map(({ key, value }) => [key, value]));
    };
    this.#opened = await valuesOf(preset);
    this.#original = preset === this.initial.preset ? this.#opened : await valuesOf(this.initial.preset);
    if (!entered) this.#isChangedByLink = this.changes() !== nothing;
    this.#pinned = undefined;
    this.records = [];
    this.emit("run-reset");
    this.#follow();
  }

  /** Take in the session's news. */
  #follow() {
    const { session } = this;
    const { generation, digest, solved } = session.info;
    const records = session.history.filter((record) => record.generation > this.generation);
    this.records = session.history;
    this.python = runPython();
    session.pace = this.pace;
    Object.assign(this.dataset, { generation, digest });
    const isDone = solved || generation >= (this.values.generations || Number.POSITIVE_INFINITY);
    this.state = isDone ? "done" : session.state === "running" ? "running" : generation ? "paused" : "ready";
    if (records.length) this.emit("run-generation", { records });
    if (session.goal && this.#showIsOver()) this.watch(this.#pinned);
  }

  /** It resolves when the run has stopped again. */
  start(until = Number.POSITIVE_INFINITY) {
    return this.attempt(async () => {
      // Typing a value and clicking Start opens a run and starts it in one gesture.
      await this.begin();
      await this.#opening;
      if (["done", "error"].includes(this.state)) return;
      if (!this.generation) [this.#pinned, this.#shownAt] = [undefined, performance.now()];
      await this.run.runTo(Math.min(until, this.values.generations || until));
      await this.#catchUp();
    });
  }

  pause() {
    this.session?.pause();
  }

  async pauseOwn() {
    await this.session.pause();
  }

  /** Code that does not load leaves the run on show as it is. */
  async useOwn() {
    if (this.own?.fault) return;
    await this.refresh();
    if (this.own?.inUse) this.start();
  }

  /** One generation: the next or, if it is running, the one under way. */
  async step() {
    await this.#opening;
    return this.session.goal ? this.pause() : this.start(this.generation + 1);
  }

  /** Back to generation 0, with the settings as they are now. */
  reset() {
    this.run.forget();
    return this.attempt(this.refresh);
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
    const isReady = this.state === "ready";
    await (isReady ? this.change(this.#withSettings(changes, changes)) : this.session.change(changes));
    const value = this.settings.find((setting) => setting.key === key)?.value;
    this.note(this.#withSettings({ [key]: value }));
    this.run.rememberAs(this.#recipe);
    if (!isReady) this.emit("run-change", { key, value });
  }

  /** Show a generation's champion, or a newborn for 0. With none, follow the latest. @param {number} [generation] */
  watch(generation) {
    this.#pinned = generation;
    return this.attempt(() => this.#catchUp());
  }

  embedAttributes() {
    if (!this.session) return super.embedAttributes();
    const inEffect = this.settings.filter(({ key, used }) => used && key in this.values.settings);
    const settings = JSON.stringify(Object.fromEntries(inEffect.map(({ key, value }) => [key, value])));
    return { ...super.embedAttributes(), ...(Object.keys(this.values.settings).length > 0 && { settings }) };
  }

  #showIsOver() {
    const stage = playerOf(this);
    const watched = this.onScreen && !document.hidden && !this.flatOut && stage?.playing;
    const seconds = this.generation >= 2 * this.shown ? SHORT_SHOW_SECONDS : LONG_SHOW_SECONDS;
    return watched && performance.now() - this.#shownAt > 1000 * seconds;
  }

  async #catchUp() {
    const wanted = this.#pinned ?? this.generation;
    await this.#opening;
    if (wanted !== this.shown && wanted <= this.generation) await this.#fetchReplay(wanted);
  }

  /** @param {number} generation */
  async #fetchReplay(generation) {
    const { session } = this;
    this.#shownAt = performance.now();
    // Each generation shows another of the unseen episodes.
    const replay = await (generation === NEWBORN
      ? session.call("engine.inspection.newborn")
      : this.replayOf(await session.champion(generation, generation - 1)));
    if (session !== this.session) return;
    Object.assign(this, { replay, shown: generation });
    this.emit("run-replay", { replay, generation });
    this.update();
  }

  /** What to play of a champion, as `session.champion` gives it. @param {any} champion */
  async replayOf({ replay }) {
    return replay;
  }

  view() {
    return html`${this.toolbar()}
      <div class="split">
        <div class="stack">${this.stage()}</div>
        <div class="stack">${stats(this.figures())}${this.charts()}</div>
      </div>
      ${this.tabs({ [this.extrasName]: this.extras(), Settings: this.form() })}`;
  }

  toolbar() {
    const { state } = this;
    const disabled = state === "done" || state === "error";
    const main =
      this.session.goal && !disabled
        ? button("Pause", () => this.pause(), { icon: "pause", primary: true })
        : button(this.generation ? "Resume" : "Start", () => this.start(), {
            icon: "play",
            primary: true,
            disabled,
          });
    const toggleFlatOut = () => {
      this.flatOut = !this.flatOut;
      this.#follow();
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
      ${this.run.labButton()}
      <span class="row end">
        <span class="muted">Watch</span>
        ${choice("Whom to watch", watchable, watching, watch)}
      </span>
    </div>${this.changesLine()}`;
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
    const [headline] = this.session.info.measures;
    return {
      [record?.solved ? "Solved in generation" : "Generation"]: this.generation,
      ...(headline
        ? { [`Mean ${headline}`]: number(record?.[headline], 2) }
        : { Champion: number(record?.unseen) }),
      ...(record?.species > 1 && { Species: record.species }),
      "Generations a second": number(this.session.speed || null, 1),
    };
  }

  /** For any chart by generation: the one on show, and each edit that was made during the run. */
  marks() {
    /** @param {[string, unknown]} change */
    const edit = ([key, value]) => `${this.settings.find((one) => one.key === key)?.label}: ${value}`;
    const edits = this.session.info.changes.filter(
      ({ generation }) => generation > 1 && generation <= this.generation,
    );
    return [
      ...(this.shown ? [{ x: this.shown, label: "On show" }] : []),
      ...edits.map(({ generation, values }) => ({
        x: generation,
        label: Object.entries(values).map(edit).join(", "),
      })),
    ];
  }

  /** Only a link gives the figure this line, since one that came with an edit would move the control in use. @returns {unknown} */
  changesLine() {
    return this.#isChangedByLink ? this.changes() : nothing;
  }

  /** What the reader or an exercise has changed since the figure opened, in a line. */
  changes() {
    const [{ preset, settings }, { initial }] = [this.values, this];
    /** @param {import("./controls.js").Setting} setting */
    const differs = ({ key, value, default: opened }) => {
      const before = this.#original.get(key) ?? opened;
      return (key in settings || String(opened) !== String(before)) && String(value) !== String(before);
    };
    const changed = this.settings.filter((one) => one.used && differs(one));
    const parts = [
      ...(preset === initial.preset ? [] : [`Preset: ${this.#presetLabel}`]),
      ...changed.map(({ label, value }) => `${label}: ${value}`),
    ];
    return parts.length
      ? html`<p class="help changed" role="status"><b>Changed.</b> ${parts.join(" · ")}</p>`
      : nothing;
  }

  /** @returns {unknown} */
  charts() {
    return html`${fitnessChart(this.records, { height: 240, marks: this.marks(), onPick: (generation) => this.watch(generation) })}
      <p class="help wide-only">Thin lines are the scores that selection saw, luck included. The thick line is the champion's
        score on episodes that selection never saw. Click the chart to watch any generation.</p>`;
  }

  /** What a subclass adds between the pictures and the settings. @returns {unknown} */
  extras() {
    return nothing;
  }

  /** @returns {unknown} */
  form() {
    /** @type {string[]} */
    const wanted = [...this.values.show.split(/[\s,]+/), ...Object.keys(this.values.settings)];
    const all = this.settings;
    const shown = wanted.flatMap((name) =>
      all.filter(({ key }) => (name.endsWith(".") ? key.startsWith(name) : key === name)),
    );
    const begun = this.state !== "ready";
    return html`<div class="fields panel">
      ${settingsForm([...new Set(shown)], (key, entry) => this.edit(key, entry), { begun })} ${this.control("seed", { disabled: begun })}
    </div>`;
  }
}
