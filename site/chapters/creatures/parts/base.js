/** What the chapter's widgets share. */

import { canvas, choice, html, settingsForm, thumbnail, Widget } from "../../../kit/index.js";
import { fetchShowcase } from "../../../runtime/showcase.js";
import Pellets from "../../../views/worlds/pellets.js";

/** @type {import("../../../kit/inputs.js").Input} */
export const SEED = { value: 1, min: 0, max: 2 ** 32 - 1, step: 1 };

/** The terms of fitness, and their sum, as every figure shows them. */
export const TERMS = {
  pellets: { label: "Pellets", colour: "food" },
  progress: { label: "Progress", colour: "species-0" },
  travel: { label: "Travel", colour: "species-1" },
  effort: { label: "Effort", colour: "species-3" },
  retreat: { label: "Retreat", colour: "species-5" },
  fitness: { label: "Fitness", colour: "ink" },
};

const painter = new Pellets();

/** A body at rest. @param {import("../../../views/player.js").Replay} still @param {string} label */
export const portrait = (still, label, aspect = 1) => canvas(thumbnail(painter, still), { label, aspect });

/** A small title over a chart. @param {unknown} title @param {unknown} content */
export const titled = (title, content) => html`<div class="titled"><strong>${title}</strong>${content}</div>`;

export class Figure extends Widget {
  static styles = ["chapters/creatures/styles.css"];

  /** Every field, and a button for another seed. @param {string} label */
  settingsPanel(label) {
    return html`<div class="fields panel">${this.controls()}<div class="row">${this.dice(label)}</div></div>`;
  }
}

/** A figure about one of the shipped champions, in one of its unseen episodes. */
export class Champion extends Figure {
  /** @type {typeof Widget.inputs} */
  static inputs = {
    generation: { value: 0, min: 0, step: 1 },
    episode: { value: 0, min: 0, step: 1 },
    settings: { value: {} },
  };

  /** @type {Uint8Array | undefined} */
  showcase;
  /** @type {any} What `champions.watch` last gave. It is kept until the episode differs, so the replay plays on. */
  watched;
  #watchedKey = "";

  async setup() {
    this.showcase = await fetchShowcase("pellets");
  }

  /** Call a function of `champions` on the chosen one. @param {string} name @param {Record<string, unknown>} [keywords] */
  ask(name, keywords) {
    const { generation, episode, settings } = this.values;
    const choice = { showcase: this.showcase, generation, settings };
    return this.call(`chapters.creatures.champions.${name}`, { choice, episode, ...keywords });
  }

  async watch() {
    const { generation, episode, settings } = this.values;
    const key = JSON.stringify([generation, episode, settings]);
    if (key !== this.#watchedKey) this.watched = await this.ask("watch");
    this.#watchedKey = key;
    return this.watched;
  }

  picker() {
    const { generations } = this.watched;
    const shown = String(this.values.generation || generations.at(-1));
    return html`<div class="row optional">
      <span class="muted">Champion of generation</span>
      ${choice("Generation", generations, shown, (generation) => this.set({ generation: Number(generation) }))}
      <span class="end">${this.dice("Another episode", { key: "episode" })}</span>
    </div>`;
  }

  /** Fields for some of the world's settings. @param {string[]} keys */
  form(...keys) {
    /** @type {import("../../../kit/controls.js").Setting[]} */
    const shown = this.watched.settings.filter((/** @type {any} */ { key }) => keys.includes(key));
    return settingsForm(shown, (key, entry) =>
      this.change({ settings: { ...this.values.settings, [key]: entry } }),
    );
  }
}
