/** What goes under the replay: the chart of a run, its map of gaits, or the result of a race. */
import { button, choice, html, lineChart, nothing, number } from "../../../kit/index.js";
import { eliteMap } from "../../../views/map.js";

/**
 * @typedef {object} Race
 * @property {import("../../../views/player.js").Replay[]} replays The reader's, and then the link's.
 * @property {string} name Of the link's creature.
 * @property {string} link
 * @property {boolean} coursesDiffer
 * @property {boolean} isAway Whether it is on the link's ground and task.
 */

/** @type {Record<string, {fitness: string, measure: string}>} By task: a label for its fitness, and what decides a race. */
const JUDGING = {
  run: { fitness: "Distance (m)", measure: "distance" },
  jump: { fitness: "Height (m)", measure: "height" },
  climb: { fitness: "Score", measure: "height" },
  swim: { fitness: "Distance (m)", measure: "distance" },
};
const COURSES = { home: "On my course", away: "On theirs" };

/** @param {string} task @param {Record<string, any>[]} history */
export const progressChart = (task, history = []) =>
  lineChart({
    label: "The best so far and the average, by generation",
    x: history.map(({ generation }) => generation),
    series: [
      { label: "Best so far", colour: "unseen", values: history.map(({ unseen }) => unseen), width: 2.75 },
      { label: "Average", colour: "mean", values: history.map(({ mean }) => mean) },
    ],
    xRange: [1, Math.max(20, history.at(-1)?.generation ?? 0)],
    yRange: history.length ? undefined : [0, 1],
    yLabel: JUDGING[task].fitness,
    height: 120,
  });

/** @param {string} task @param {import("../../../views/map.js").Grid | undefined} map @param {import("../../../views/map.js").Options} options */
export const gaitMap = (task, map, options) =>
  map
    ? eliteMap(map, {
        ...options,
        labels: { fitness: JUDGING[task].fitness, air: "Time in the air" },
        height: 190,
      })
    : html`<p class="help draw-no-map">Press Evolve, and a map of gaits fills in here. Pick any cell to watch that gait.</p>`;

/** @param {Race} race @param {{hasBrain: boolean, onCourse: (isAway: boolean) => unknown, onEnd: () => unknown}} options */
export function raceResult({ replays, name, coursesDiffer, isAway }, { hasBrain, onCourse, onEnd }) {
  const [mine, theirs] = replays.map(({ scene, scores }) =>
    Number(scores[JUDGING[scene.task].measure].toFixed(2)),
  );
  const verdict =
    mine === theirs ? "It is a tie." : mine > theirs ? "Yours wins." : html`<b>${name}</b> wins.`;
  return html`<div class="panel stack draw-result">
    <p role="status">${verdict} Yours: ${number(mine, 2)} m. Theirs: ${number(theirs, 2)} m.
      ${hasBrain ? nothing : "Yours has not learned to move yet: press Evolve, and then Race."}</p>
    <div class="row">
      ${coursesDiffer ? choice("Ground and task", COURSES, isAway ? "away" : "home", (where) => onCourse(where === "away")) : nothing}
      <span class="end">${button("End the race", onEnd)}</span>
    </div>
  </div>`;
}
