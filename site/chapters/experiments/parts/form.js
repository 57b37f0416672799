/** The form in which a comparison or a search is described. */

import { field, html, nothing, Widget } from "../../../kit/index.js";
import { reference } from "./reference.js";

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

export class ExperimentForm extends Widget {
  /** The inputs that make sense in any world. @returns {Record<string, unknown>} */
  example() {
    return {};
  }

  /** The text fields that say what is to be tried. @returns {unknown} */
  recipes() {
    return nothing;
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

  /** The choices of what to judge in a world. @param {string} world @returns {Record<string, Record<string, string>>} */
  judging(world) {
    const { solvable, measures } = this.result.worlds[world];
    const { choices = {} } = /** @type {typeof Widget} */ (this.constructor).inputs.objective;
    const { solving: _, ...scored } = choices;
    return {
      objective: solvable ? choices : scored,
      measure: Object.fromEntries(measures.map((/** @type {string} */ name) => [name, name])),
    };
  }

  #settings() {
    const { worlds, entry } = this.result;
    const { objective, measure } = this.judging(entry.question.world);
    const titles = Object.fromEntries(Object.entries(worlds).map(([name, { title }]) => [name, title]));
    /** @param {string} world */
    const move = (world) => {
      const objective = worlds[world].solvable ? "solving" : "champion";
      return this.change({ ...this.example(), world, objective, measure: "fitness" });
    };
    return html`<div class="fields">${this.control("world", { choices: titles, onChange: move, initial: undefined })}
      ${this.control("objective", { choices: objective, initial: undefined })} ${this.control("measure", { choices: measure })}
      ${this.control("generations")} ${this.control("seeds")} ${"trials" in this.values ? this.control("trials") : nothing}</div>
      ${reference(this.result)}`;
  }

  form() {
    return html`<div class="experiment-form optional">${this.tabs({ Recipes: this.recipes(), Settings: this.#settings() })}</div>`;
  }
}
