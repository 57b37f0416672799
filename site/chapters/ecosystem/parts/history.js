/** The history of a run in the wild: its counts, its diets and its tree of lineages. */
import { repeat } from "lit-html/directives/repeat.js";
import { canvas, colour, font, html, number } from "../../../kit/index.js";
import { drawMarks } from "../../../views/marks.js";
import { roundTicks } from "../../../views/text.js";
import { dietColour } from "../../../views/worlds/ecosystem.js";

/**
 * @typedef {object} Timeline
 * @property {any[]} records
 * @property {number} last The generation at the right edge.
 * @property {{x: number, label: string}[]} marks
 *
 * @typedef {{species: number, parent: number, first: number, last: number, diet: number, sizes: Int32Array}} Lineage
 * @typedef {{generations: number[], lineages: Lineage[]}} Tree
 */

/** The margins of a line chart's plot, so that the diets line up with the counts. */
const [LEFT, RIGHT] = [58, 12];
const AXIS_PIXELS = 20;
const ROW_PIXELS = 28;

/**
 * Draws the generations under a plot, and a rule at each mark. Gives the pixel of a generation.
 * @param {CanvasRenderingContext2D} context @param {Timeline} timeline
 * @param {{left: number, right: number, bottom: number}} plot
 */
function timeAxis(context, { last, marks }, { left, right, bottom }) {
  const xOf = (/** @type {number} */ generation) => left + ((right - left) * generation) / last;
  Object.assign(context, { font: font(11), fillStyle: colour("muted"), textAlign: "center" });
  for (const tick of roundTicks(0, last, (right - left) / 70))
    context.fillText(number(tick, 0), xOf(tick), bottom + 14);
  const rules = marks.map(({ x, label }) => ({ at: xOf(x), label }));
  drawMarks(context, rules, { left, right, top: 0, bottom });
  return xOf;
}

/** A band along `y`, as thick as `thicknesses` at each of `xs`. @param {CanvasRenderingContext2D} context @param {number} y @param {number[]} xs @param {number[]} thicknesses */
function band(context, y, xs, thicknesses) {
  context.beginPath();
  for (const [at, x] of xs.entries()) context.lineTo(x, y - thicknesses[at] / 2);
  for (const [at, x] of [...xs.entries()].reverse()) context.lineTo(x, y + thicknesses[at] / 2);
  context.fill();
}

/** A band for each tenth of the range of diets, thicker for more creatures. @param {Timeline} timeline @param {number} height */
export function dietsChart(timeline, height) {
  const { records } = timeline;
  /** @type {number[]} */
  const latest = records.at(-1)?.histogram ?? [];
  /** @type {import("../../../views/canvas.js").Draw} */
  const draw = (context, { width }) => {
    const bottom = height - AXIS_PIXELS;
    // The marks' labels would hide the hunters' band.
    const top = timeline.marks.length ? 48 : 16;
    const yOf = (/** @type {number} */ diet) => top + (bottom - top - 14) * (1 - diet);
    const xOf = timeAxis(context, timeline, { left: LEFT, right: width - RIGHT, bottom });
    // What follows goes under the marks.
    context.globalCompositeOperation = "destination-over";
    const xs = [0, ...records.map(({ generation }) => generation)].map(xOf);
    for (const bin of latest.keys()) {
      const diet = (bin + 0.5) / latest.length;
      // The power keeps a few hunters visible beside many grazers.
      const thicknesses = records.map(
        ({ histogram, population }) => 0.2 * bottom * (histogram[bin] / population) ** 0.75,
      );
      context.fillStyle = colour(dietColour(diet), 0.9);
      // Every founder eats only plants.
      band(context, yOf(diet), xs, [bin ? 0 : 0.2 * bottom, ...thicknesses]);
    }
    Object.assign(context, { font: font(11), textAlign: "right" });
    for (const [label, diet] of Object.entries({ Plants: 0.05, Both: 0.5, Meat: 0.95 })) {
      context.fillStyle = colour("muted");
      context.fillText(label, LEFT - 6, yOf(diet) + 4);
      context.fillStyle = colour("line");
      context.fillRect(LEFT, Math.round(yOf(diet)), width - LEFT - RIGHT, 1);
    }
  };
  const now = latest.length ? `. Now, from plants to meat: ${latest.join(", ")}` : "";
  return canvas(draw, { label: `How many have each diet, by generation${now}`, height });
}

/** Each lineage above its descendants. @param {Lineage[]} lineages @returns {Lineage[]} */
function inTreeOrder(lineages, parent = 0) {
  const children = lineages.filter((one) => one.parent === parent);
  return children.flatMap((one) => [one, ...inTreeOrder(lineages, one.species)]);
}

/**
 * A row for each lineage, which ends in the field for its name.
 * @param {Timeline} timeline @param {Tree} tree @param {(species: number) => unknown} nameField
 */
export function lineageTree(timeline, { generations, lineages }, nameField) {
  if (!lineages.length)
    return html`<p class="wild-empty muted">The tree of lineages starts to grow after the first generation.</p>`;
  const rows = inTreeOrder(lineages);
  const most = Math.max(1, ...rows.map(({ sizes }) => Math.max(...sizes)));
  const bottom = rows.length * ROW_PIXELS;
  const marks = timeline.marks.map(({ x }) => ({ x, label: "" }));
  const yOf = (/** @type {number} */ species) =>
    (rows.findIndex((one) => one.species === species) + 0.5) * ROW_PIXELS;
  /** @type {import("../../../views/canvas.js").Draw} */
  const draw = (context, { width }) => {
    const xOf = timeAxis(context, { ...timeline, marks }, { left: 8, right: width - RIGHT, bottom });
    for (const { species, parent, first, last, diet, sizes } of rows) {
      const [start, y] = [xOf(first - 1), yOf(species)];
      context.fillStyle = colour("line");
      context.fillRect(xOf(last), y, width, 1);
      context.fillStyle = context.strokeStyle = colour(dietColour(diet));
      context.beginPath();
      context.moveTo(start, parent ? yOf(parent) : y);
      context.arcTo(start, y, start + 5, y, 5);
      context.lineTo(xOf(last), y);
      context.stroke();
      const alive = [...generations.keys()].filter(
        (at) => generations[at] >= first && generations[at] <= last + 1,
      );
      const thicknesses = alive.map((at) => (ROW_PIXELS - 3) * Math.sqrt(sizes[at] / most));
      band(context, y, [start, ...alive.map((at) => xOf(generations[at]))], [0, ...thicknesses]);
    }
  };
  /** @param {Lineage} lineage */
  const row = ({ species, last, diet, sizes }) => {
    const isAlive = last === generations.at(-1);
    const fate = isAlive ? `${sizes.at(-1)} alive` : `last seen in generation ${last}`;
    return html`<li title="${number(100 * diet, 0)}% meat, ${fate}" ?data-extinct=${!isAlive}>
      ${nameField(species)}<span class="help">${isAlive ? sizes.at(-1) || "few" : "gone"}</span>
    </li>`;
  };
  const label = `The ${rows.length} largest lineages by generation, each joined to the one that it came from`;
  return html`<div class="wild-tree" style="--row: ${ROW_PIXELS}px">
    ${canvas(draw, { label, height: bottom + AXIS_PIXELS })}
    <ul aria-label="Lineages">${repeat(rows, ({ species }) => species, row)}</ul>
  </div>`;
}
