/** Ancestors as a diagram: a column for each generation in which one was born, the latest on the right. */
import { html, speciesColour, svg } from "../../kit/index.js";
import { nameOf, score } from "./words.js";

/** @typedef {{id: number, parents: number[], born: number, fitness: number, species: number, fleeting?: boolean}} Relative */

const ROW_PIXELS = 24;
const [NARROWEST_COLUMN, WIDEST_COLUMN, AIMED_WIDTH] = [30, 80, 520];
const [LEAST_RADIUS, MOST_RADIUS] = [3.5, 8.5];

/**
 * A parent takes the free row nearest to its child's, so that the line of fitter parents runs straight.
 * @param {Relative[]} ancestors The youngest first. @param {number[]} generations The same way round.
 */
function rowsOf(ancestors, generations) {
  const byId = new Map(ancestors.map((one) => [one.id, one]));
  const taken = generations.map(() => new Set());
  /** @type {Map<number, number>} */
  const rows = new Map();
  /** @param {Relative | undefined} one @param {number} near @param {number} after The column of its child. */
  function seat(one, near, after) {
    for (let [row, from] = [near, after]; one && !rows.has(one.id); one = byId.get(one.parents[0])) {
      // It needs the row all the way from its child, so that no line runs through another's dot.
      const column = generations.indexOf(one.born);
      const span = taken.slice(from + 1, column + 1);
      for (let away = 1; span.some((used) => used.has(row)); away++) row += away % 2 ? away : -away;
      for (const used of span) used.add(row);
      rows.set(one.id, row);
      from = column;
    }
  }
  seat(ancestors[0], 0, -1);
  for (const { id, parents, born } of ancestors)
    for (const parent of parents) seat(byId.get(parent), rows.get(id) ?? 0, generations.indexOf(born));
  return rows;
}

/** @param {Relative[]} ancestors The individual first, then ever older. @param {(one: Relative) => void} onPick @param {Record<string, string>} speciesNames */
export function pedigree(ancestors, onPick, speciesNames) {
  const generations = [...new Set(ancestors.map(({ born }) => born))];
  const rows = rowsOf(ancestors, generations);
  const [top, bottom] = [Math.min(...rows.values()), Math.max(...rows.values())];
  const stride = Math.max(NARROWEST_COLUMN, Math.min(WIDEST_COLUMN, AIMED_WIDTH / generations.length));
  const [width, height] = [stride * generations.length, ROW_PIXELS * (bottom - top + 2)];
  /** @param {number} born */
  const xOf = (born) => width - stride * (generations.indexOf(born) + 0.5);
  const spots = new Map(
    ancestors.map(({ id, born }) => [
      id,
      { x: xOf(born), y: ROW_PIXELS * (Number(rows.get(id)) - top + 1.5) },
    ]),
  );
  const scores = ancestors.map(({ fitness }) => fitness).filter(Number.isFinite);
  const [least, most] = [Math.min(...scores), Math.max(...scores)];

  const lines = ancestors.flatMap(({ id, parents }) =>
    parents.map((parent, place) => {
      const [child, elder] = [spots.get(id), spots.get(parent)];
      if (!child || !elder) return [];
      const [bend, middle] = [child.x - stride, child.x - stride / 2];
      const curve = `H${bend}C${middle} ${elder.y} ${middle} ${child.y}`;
      // Two parents in one row would share a line, so the second one's arches over it.
      const arch = `Q${(elder.x + child.x) / 2} ${child.y - ROW_PIXELS}`;
      return svg`<path class=${place ? "other" : "fitter"}
        d="M${elder.x} ${elder.y}${place && elder.y === child.y ? arch : curve} ${child.x} ${child.y}" />`;
    }),
  );
  /** @param {Relative} one */
  const dot = (one) => {
    const { x, y } = spots.get(one.id) ?? {};
    const share = (one.fitness - least) / (most - least);
    const radius = LEAST_RADIUS + (MOST_RADIUS - LEAST_RADIUS) * (Number.isFinite(share) ? share : 0);
    return svg`<g transform="translate(${x} ${y})" @click=${() => onPick(one)}>
      <title>${nameOf(one.id)}, fitness ${score(one.fitness)}, species ${speciesNames[one.species] ?? one.species}</title>
      <circle r=${ROW_PIXELS / 2} /><circle r=${radius} style="fill: var(--${speciesColour(one.species)})" />
    </g>`;
  };
  const label = `${ancestors.length - 1} ancestors, back to generation ${generations.at(-1)}`;
  return html`<div class="lab-pedigree" tabindex="0" role="img" aria-label=${label}>
    <svg width=${width} height=${height}>
      ${generations.map((born) => svg`<text x=${xOf(born)} y="14">${born}</text>`)}${lines}${ancestors.map(dot)}
    </svg>
  </div>`;
}
