/** What the editor shows of a run: how far it is, its champion and its chart. */

import {
  button,
  counted,
  download,
  fitnessChart,
  html,
  nothing,
  number,
  player,
  stats,
} from "../../../kit/index.js";
import { firing } from "../../../views/network.js";

/** @typedef {import("./runner.js").Runner} Runner */

/** @param {Runner} runner */
function progress({ phase, records }) {
  const ending = records.at(-1)?.solved ? "Solved in" : "Finished after";
  const after = records.length ? ` after generation ${records.length}` : "";
  return {
    idle: "Nothing runs until you press Run.",
    starting: "Starting a Python for your code…",
    running: `Evolving generation ${records.length + 1}…`,
    stopped: `Stopped${after}.`,
    failed: `It stopped on a fault${after}.`,
    done: `${ending} generation ${records.length}.`,
  }[phase];
}

/** @param {any} replay */
function picture(replay) {
  if (!replay) return nothing;
  return replay.scene.shapes?.length === 0
    ? html`${firing(replay, 0, { height: 260 })}<p class="help">The champion’s brain. Draw with the pen to see it act.</p>`
    : player(replay.world, replay, { label: "The champion" });
}

/** @param {{invalid: number, population: number}[]} records */
function invalidScores(records) {
  const total = (/** @type {"invalid" | "population"} */ key) =>
    records.reduce((sum, record) => sum + record[key], 0);
  if (!total("invalid")) return nothing;
  const [invalid, all] = [total("invalid"), total("population")].map((count) => number(count, 0));
  return html`<p class="help">${invalid} of ${all} scores were invalid, ${records.at(-1)?.invalid} in the last generation.
    A score that is not a finite number ranks last, and is left out of the chart.</p>`;
}

/** @param {Runner} runner @param {import("./runner.js").Task} current What the editor holds now. */
export function results(runner, current) {
  const { task, records, champion, file, busy } = runner;
  const status = html`<p class=${champion ? "help" : "own-empty"} role="status" data-picture aria-busy=${busy}>${progress(runner)}</p>`;
  if (!champion) return status;
  const isOutdated = task?.source !== current.source || task.world !== current.world;
  const figures = Object.entries(champion.scores).map(([name, value]) => [
    name[0].toUpperCase() + name.slice(1),
    value,
  ]);
  const save = () =>
    file && download(new Blob([file]), task?.world ? `${task.world} formula` : "world", "evo");
  return html`${status}
    ${isOutdated ? html`<p class="own-warning">These results are from other code than is in the box. Run starts afresh.</p>` : nothing}
    <div class="own-results"><div class="stack">${picture(champion.replay)}</div><div class="stack">
    ${stats(Object.fromEntries(figures))}${fitnessChart(records, { height: 160 })}
    ${Number.isNaN(champion.scores.fitness) ? html`<p class="help">No contender had a valid score on all the unseen episodes, so the champion has none.</p>` : nothing}
    ${invalidScores(records)}
    <div class="row">${button("Save the run", save, { disabled: !file })}
      <span class="help">${counted(records.length, "generation")} and the champion, without the code.</span></div></div></div>`;
}
