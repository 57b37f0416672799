/** The counts of a run in the wild over time, and the marks of what was done to it. */
import { lineChart } from "./charts.js";
import { DIETS } from "./theme.js";

/** @type {Record<string, string>} */
export const EVENTS = {
  drought: "Drought",
  wall: "Wall",
  no_wall: "No wall",
  meteor: "Meteor",
  no_hunters: "No hunters",
};

/**
 * A named mark for each event and change of settings. A record is of a generation's end, so what
 * happens within generation 11 is marked between 10 and 11.
 * @param {import("../runtime/engine/session.js").Session["info"]} info
 * @param {number} [steps] Of a generation. Without it, each mark is at its generation's start.
 */
export function actMarks({ interventions, changes, settings }, steps = Number.POSITIVE_INFINITY) {
  /** @param {[string, unknown]} change */
  const edit = ([key, value]) => `${settings.find((one) => one.key === key)?.label ?? key}: ${value}`;
  return [
    ...interventions.map(({ type, generation, step = 0, name = "" }) => ({
      x: generation - 1 + step / steps,
      label: type === "event" ? EVENTS[name] : "✎",
    })),
    ...changes.map(({ generation, values }) => ({
      x: generation - 1,
      label: Object.entries(values).map(edit).join(", "),
    })),
  ].sort((a, b) => a.x - b.x);
}

/** @param {any[]} records @param {Partial<import("./charts.js").Chart>} options */
export function censusChart(records, options) {
  const column = (/** @type {string} */ name) => records.map((record) => record[name]);
  const most = records.reduce((top, one) => Math.max(top, one.standing_plants ?? 0, one.population), 100);
  return lineChart({
    label: "Plants, grazers, omnivores and hunters by generation",
    xLabel: "Generation",
    yLabel: "Alive",
    x: column("generation"),
    yRange: [0, 1.15 * most],
    series: [
      { label: "Plants", colour: "food", values: column("standing_plants"), dashed: true },
      { label: "Grazers", colour: DIETS[0], values: column("grazers") },
      { label: "Omnivores", colour: DIETS[1], values: column("omnivores"), width: 1 },
      { label: "Hunters", colour: DIETS[2], values: column("hunters"), width: 2.75 },
    ],
    ...options,
  });
}
