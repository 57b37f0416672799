/** <evo-ecosystem-origin>: a wild world from its founders on, with its counts, diets and lineages. */
import { button, field, html, settingsForm } from "../../kit/index.js";
import { latest } from "../../kit/latest.js";
import { WildFigure } from "./parts/figure.js";
import { living } from "./parts/following.js";
import { dietsChart, lineageTree } from "./parts/history.js";

/** Single hunters are born by chance from the start, and most starve. This many have bred. */
const HUNTERS_THAT_COUNT = 10;
const LINEAGES = 8;
const SHOWN = ["world.regrowth", "world.meat_speed", "world.trade_off", "world.sight"];

export default class extends WildFigure {
  static heading = "A world from nothing";
  /** @type {typeof WildFigure.inputs} */
  static inputs = {
    ...WildFigure.inputs,
    speed: { ...WildFigure.inputs.speed, value: "8" },
    seed: {
      value: 1,
      label: "Seed",
      min: 0,
      step: 1,
      help: "The same seed and settings give the same world.",
    },
    settings: { value: {} },
    pauseAtHunters: { value: true },
  };

  /** @type {import("./parts/history.js").Tree} */
  tree = { generations: [], lineages: [] };

  /** How often the hunters had been taken away when they were last seen, or -1. They can appear again. */
  #seenAfter = -1;
  /** @type {unknown} The session's info when the tree was last asked for. */
  #treeIsOf;

  /** How often the hunters were taken away before a time. @param {number} generations Since the start. */
  #removals(generations) {
    return this.session.info.interventions.filter(
      (act) => act.name === "no_hunters" && this.timeOf(act) < generations,
    ).length;
  }

  async onOpen() {
    const seen = this.session.history.findLast(({ hunters }) => hunters >= HUNTERS_THAT_COUNT);
    this.#seenAfter = seen ? this.#removals(seen.generation) : -1;
    await this.#fetchTree();
  }

  onProgress() {
    super.onProgress();
    const { playback, session } = this;
    if (!playback.film) return;
    if (!playback.isFlatOut && session.info !== this.#treeIsOf) this.attempt(this.#fetchTree);
    if (this.isPlaying) this.#watchForHunters();
  }

  #watchForHunters() {
    const { playback, session } = this;
    const { isFlatOut, generation, frame } = playback;
    const removals = this.#removals(this.timeOf({ generation, step: isFlatOut ? 0 : frame }));
    if (removals <= this.#seenAfter) return;
    const hunters = isFlatOut
      ? (session.history.at(-1)?.hunters ?? 0)
      : living(playback).filter(({ role }) => role === "hunter").length;
    if (hunters < HUNTERS_THAT_COUNT) return;
    this.#seenAfter = removals;
    if (!this.values.pauseAtHunters) return;
    this.act(async () => {
      await this.pause();
      this.news = `Hunters have appeared: there are ${hunters} of them.`;
      this.note({ closeUp: true });
      await this.following.pick(this.nextOf("hunter"));
    });
  }

  async refreshFlatOut() {
    await Promise.all([super.refreshFlatOut(), this.#fetchTree()]);
  }

  #fetchTree = latest(async () => {
    const { session } = this;
    // Rows that changed places would take the keyboard from a reader who is typing a name.
    if (this.querySelector(".wild-tree:focus-within") && this.isPlaying) return;
    this.#treeIsOf = session.info;
    const tree = await session.call("chapters.ecosystem.wild.lineages", { limit: LINEAGES });
    if (session === this.session) this.tree = tree;
  });

  /** Before the first generation is over, it is a setting of the run's start. @param {string} key @param {unknown} entry */
  async edit(key, entry) {
    if (this.session.info.generation || this.isPlaying || this.values.changes.length)
      return super.edit(key, entry);
    await this.change({ settings: { ...this.values.settings, [key]: entry } });
  }

  tools() {
    const pause = field({
      label: "Pause when hunters first appear",
      value: this.values.pauseAtHunters,
      onChange: (pauseAtHunters) => this.act(() => this.note({ pauseAtHunters })),
    });
    const another = () => this.acts.clear("Back to that world", { seed: this.values.seed + 1 });
    return html`${button("Another world", another, { icon: "dice", once: true })}<span class="wild-option">${pause}</span>`;
  }

  sections() {
    const tree = () => lineageTree(this.timeline, this.tree, (species) => this.nameField(species));
    return {
      Counts: this.counts(230),
      Diets: this.chart("Diets", () => dietsChart(this.timeline, 255)),
      Lineages: this.chart("Lineages, with names to edit", tree, this.tree),
      Creature: this.creature(),
      Settings: this.chart("Settings", () => this.#form()),
    };
  }

  #form() {
    const { settings, generation } = this.session.info;
    const keys = [...SHOWN, ...Object.keys(this.values.settings)];
    const shown = settings.filter(({ key }) => keys.includes(key));
    const begun = generation > 0;
    return html`<div class="fields panel">
      ${settingsForm(shown, (key, entry) => this.edit(key, entry), { begun })} ${this.control("seed", { disabled: begun })}
    </div>`;
  }
}
