/** What the editor and the course show of a run: how far it is, its champion and its chart. */

import { guard } from "lit-html/directives/guard.js";
import {
  button,
  download,
  fitnessChart,
  html,
  icon,
  nothing,
  number,
  player,
  stats,
} from "../../../kit/index.js";
import { graphOf } from "../../../views/graph.js";
import { liveBrain, network } from "../../../views/network.js";

/** @typedef {import("./runner.js").Runner} Runner */

const BRAIN_PIXELS = 170;
const MOST_LINKS_DRAWN = 1500;

/** @param {Runner} runner */
function progress({ phase, generation, session, code }) {
  const after = generation ? ` after generation ${generation}` : "";
  const kept = session ? `This run was kept${after}. ` : "";
  return {
    idle: `${kept}Nothing runs until you press Run.`,
    starting:
      code.sandbox?.progress.stage === "ready" ? "Running your code…" : "Starting a sandbox for your code…",
    running: `Evolving generation ${generation + 1}…`,
    stopped: `Stopped${after}.`,
    failed: `It stopped on a fault${after}.`,
    done: `${session?.info.solved ? "Solved in" : "Finished after"} generation ${generation}.`,
  }[phase];
}

/** Its replay and its brain, or as much of those as there is. @param {HTMLElement} widget @param {any} champion */
function pictures(widget, champion) {
  if (!champion) return [];
  const { replay, network: flat, ports, generation } = champion;
  const isDrawn = flat.weights.length <= MOST_LINKS_DRAWN;
  if (!replay) {
    const brain = guard([flat], () =>
      isDrawn ? network(graphOf(flat, ports), { height: BRAIN_PIXELS }) : nothing,
    );
    return [html`<p class="own-empty">Press Run to see the champion play.</p>`, brain];
  }
  const { brain, onFrame } = isDrawn ? liveBrain(widget, replay, { height: BRAIN_PIXELS }) : {};
  if (replay.scene.shapes?.length === 0)
    return [html`<p class="own-empty">Draw with the pen to see the champion act.</p>`, brain];
  return [
    player(replay.world, replay, { label: `The champion of generation ${generation}`, aspect: 1.6, onFrame }),
    brain,
  ];
}

/** @param {any[]} records */
function invalidScores(records) {
  const total = (/** @type {"invalid" | "population"} */ key) =>
    records.reduce((sum, record) => sum + record[key], 0);
  if (!total("invalid")) return nothing;
  const [invalid, all] = [total("invalid"), total("population")].map((count) => number(count, 0));
  return html`<p class="help">${invalid} of ${all} scores were invalid, ${records.at(-1)?.invalid} in the last generation.
    A score that is not a finite number ranks last, and is left out of the chart.</p>`;
}

/** @param {boolean} isBusy @param {() => unknown} onStop */
export const stopButton = (isBusy, onStop) =>
  html`<button type="button" data-ignores-fields ?disabled=${!isBusy} @click=${onStop}>${icon("close")}Stop</button>`;

/** @param {import("../../../kit/widget.js").Widget} widget @param {Runner} runner @param {import("./runner.js").Task} current What Run would run now. */
export function results(widget, runner, current) {
  const { session, champion, busy } = runner;
  const status = html`<p class=${session ? "own-status" : "own-empty"} role="status" data-picture aria-busy=${busy}>${progress(runner)}</p>`;
  if (!session) return status;
  const { history, info, saveError } = session;
  const scores = info.champion?.scores ?? {};
  const figures = Object.entries(scores).map(([name, value]) => [
    name[0].toUpperCase() + name.slice(1),
    value,
  ]);
  const save = async () => download(await session.file(), info.name, "evo");
  const isOutdated = !runner.shows(current);
  const [picture, brain] = pictures(widget, champion);
  return html`${status}
    ${isOutdated ? html`<p class="code-warning">These results are from other code or settings than you have now.</p>` : nothing}
    <div class="own-results" data-digest=${info.digest}>
      <div class="stack">${picture}${stats(Object.fromEntries(figures))}</div>
      <div class="stack">${brain}${fitnessChart(/** @type {any[]} */ (history), { height: 140 })}</div>
    </div>
    ${Number.isNaN(scores.fitness) ? html`<p class="help">No contender had a valid score on all the unseen episodes, so the champion has none.</p>` : nothing}
    ${invalidScores(history)}
    ${saveError ? html`<p class="notice" role="alert">${saveError}</p>` : nothing}
    <div class="row own-actions">
      ${button("Open in the Lab", () => widget.attempt(() => runner.openInLab()), { icon: "open", once: true })}
      ${button("Save the run", () => widget.attempt(save), { once: true })}
    </div>`;
}
