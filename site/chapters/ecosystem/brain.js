/** <evo-ecosystem-brain>: one modular genome, a structural mutation at a time. */
import { button, html, legend, nothing, number, stats, Widget } from "../../kit/index.js";
import { brainPicture } from "./parts/brain.js";

const EDITS = {
  add_layer: "Add a layer",
  remove_layer: "Remove a layer",
  add_section: "Add a section",
  remove_section: "Remove a section",
  resize_section: "Resize a section",
  change_neuron_type: "Neuron type",
  change_synapse_type: "Synapse type",
  shift_density: "Density",
  shift_recurrence: "Recurrence",
};
const CLASSES = {
  inside: "In a section",
  across_sections: "Across sections",
  across_layers: "Across layers",
};

export default class extends Widget {
  static heading = "Mutate a brain's shape";
  static styles = ["chapters/ecosystem/styles.css"];
  static sources = ["brains.kinds.modular.wiring.is_linked", "brains.kinds.modular.kind.regrow"];
  /** @type {typeof Widget.inputs} */
  static inputs = { seed: { value: 1, min: 0, step: 1 }, edits: { value: [] } };

  compute() {
    return this.call("chapters.ecosystem.brains.mutant", this.values);
  }

  view() {
    const { portrait, before, changed, kept, lost, gained } = this.result;
    const { seed, edits } = this.values;
    const old = new Set(before.layers.flat().map((/** @type {object} */ cluster) => JSON.stringify(cluster)));
    const picture = brainPicture(portrait, {
      height: 340,
      captions: true,
      marked: (cluster) => !old.has(JSON.stringify(cluster)),
    });
    const mutations = Object.entries(EDITS).map(([name, label]) =>
      button(label, () => this.set({ edits: [...this.values.edits, name] })),
    );
    const idle = html`<p class="help" role="status">That changed nothing: it met a limit, or drew what was there.</p>`;
    return html`<div class="row">${mutations}</div>
      <div class="split">
        <div class="stack">
          ${picture}
          ${legend([
            { label: "Positive", colour: "positive", mark: "stroke" },
            { label: "Negative", colour: "negative", mark: "stroke" },
            { label: "Weight of 0", colour: "edge", mark: "stroke" },
            { label: "Loops back", colour: "muted", mark: "stroke dashed" },
            { label: "Just changed", colour: "changed" },
          ])}
        </div>
        <div class="stack">
          ${stats({ "Weights kept": kept, Lost: lost, New: gained })} ${this.#shares()}
          <p class="help">A section's outline is its synapse type: solid for plain, dashed for delayed and dotted for
            Hebbian. Its neuron type is written under it. One in four of the links from the senses is drawn.</p>
          <div class="row">
            ${button("Undo", () => this.set({ edits: edits.slice(0, -1) }), { icon: "reset", disabled: !edits.length })}
            ${button("Another newborn", () => this.set({ seed: seed + 1, edits: [] }), { icon: "dice" })}
          </div>
          ${edits.length && !changed ? idle : nothing}
        </div>
      </div>`;
  }

  #shares() {
    const { portrait, before } = this.result;
    /** @param {string} gene @param {string} key */
    const cell = (gene, key) => {
      const text = `${number(100 * portrait[gene][key], 0)}%`;
      const same = portrait[gene][key] === before[gene][key];
      return html`<td class="number">${same ? text : html`<b class="key" style="--key: var(--changed)">${text}</b>`}</td>`;
    };
    const rows = Object.entries(CLASSES).map(
      ([key, label]) =>
        html`<tr><th scope="row">${label}</th>${cell("density", key)}${cell("recurrence", key)}</tr>`,
    );
    return html`<table>
      <thead><tr><th>Links</th><th class="number">Present</th><th class="number">Loop back</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
  }
}
