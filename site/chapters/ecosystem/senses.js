/** <evo-ecosystem-senses>: the shipped population, scored again with each sense taken away. */

import { barChart, html, number, Widget } from "../../kit/index.js";
import { fetchShowcase } from "../../runtime/showcase.js";
import { MATERIALS } from "../../views/worlds/ecosystem.js";

const EVOLVED = 100;
const [, PLANT, CREATURE] = MATERIALS;
const TRIALS = [
  { name: "Intact", generation: EVOLVED, changes: {} },
  { name: "Blind", generation: EVOLVED, changes: { "world.sight": false } },
  { name: "Deaf", generation: EVOLVED, changes: { "world.hearing": false } },
  { name: "Numb", generation: EVOLVED, changes: { "world.touch": false, "world.pain": false } },
  { name: "Gen. 1", generation: 1, changes: {} },
];

export default class extends Widget {
  static heading = "Take a sense away";
  static sources = ["browser.chapters.ecosystem.arena.examine"];

  /** One call for each, so that a live arena on the same Python gets its turn in between. */
  async compute() {
    const showcase = await fetchShowcase("ecosystem");
    const scores = [];
    for (const { generation, changes } of TRIALS)
      scores.push(await this.call("chapters.ecosystem.arena.examine", { showcase, generation, changes }));
    return scores;
  }

  view() {
    const column = (/** @type {string} */ name) =>
      this.result.map((/** @type {any} */ scores) => scores[name]);
    const chart = barChart({
      label: "Energy eaten with all senses, without each, and by generation 1",
      names: TRIALS.map(({ name }) => name),
      yLabel: "Eaten (J)",
      series: [
        { label: "Plants", colour: PLANT, values: column("plants") },
        { label: "Prey", colour: CREATURE, values: column("prey") },
      ],
    });
    const rows = TRIALS.map(({ name }, place) => {
      const cells = ["plants", "prey", "fitness"].map(
        (key) => html`<td class="number">${number(column(key)[place], 1)}</td>`,
      );
      return html`<tr><th scope="row">${name}</th>${cells}</tr>`;
    });
    const heads = ["Plants", "Prey", "Energy left"].map((name) => html`<th class="number">${name}</th>`);
    return html`<div class="columns">${chart}
      <table><thead><tr><th>Mean, in J</th>${heads}</tr></thead><tbody>${rows}</tbody></table>
    </div>`;
  }
}
