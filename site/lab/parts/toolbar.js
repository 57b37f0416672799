/** The top of the Lab: the run's name, the controls that drive it, and what is wrong with it, if anything. */
import { button, counted, html, icon, nothing, number, stats } from "../../kit/index.js";
import { nextPhase } from "../../kit/phases.js";
import { ago, duration } from "../../kit/time.js";
import { nameBox } from "./controls.js";
import { exportButton, showExports, showLinkToRun } from "./sharing.js";
import { inWords, score } from "./words.js";

/** @typedef {import("../lab.js").Lab} Lab */

const STRIDES = [1, 10, 100];
/** @type {WeakMap<Error, string>} A failure is put into words, and logged, only once. */
const failures = new WeakMap();

/** @param {Lab} lab */
export function heading(lab) {
  const { session, info, world } = lab;
  const { savedAt, saveError } = session;
  const unsaved = info.generation ? "Not saved yet" : "Saves itself as it runs";
  const saved = saveError ? "Not saved" : savedAt ? `Saved ${ago(savedAt)}` : unsaved;
  const startAgain = async () => {
    if (await lab.start(await lab.draft())) lab.tab = "population";
  };
  return html`<div class="lab-heading">
    <div>
      ${nameBox("Name of the run", info.name, (name) => lab.rename(name))}
      <p class="muted">
        ${world.title} · seed ${info.seed} ·
        ${info.parent ? html`from generation ${info.parent.generation} of “${info.parent.name}” ·` : nothing}
        <span class="lab-saved" ?data-failed=${saveError} title=${savedAt ? new Date(savedAt).toLocaleString() : nothing}>${saved}</span>
      </p>
    </div>
    <div class="row">
      ${button("New run", () => lab.attempt(startAgain), { disabled: !info.generation, once: true })}
      ${button("Share", () => lab.attempt(() => showLinkToRun(lab)), { once: true })}
      ${button("Export", () => showExports(lab), { disabled: !info.generation, once: true })}
    </div>
  </div>`;
}

/** @param {Lab} lab */
export function toolbar(lab) {
  const { session, info, running, focus } = lab;
  /** @param {number} count */
  const run = (count) => lab.attempt(() => lab.run(count));
  /** @param {number} count */
  const stride = (count) =>
    html`<button title="Run ${counted(count, "generation")}" ?disabled=${session.lacksCode}
      @click=${() => run(count)}>+${count}<span class="lab-unseen"> ${count > 1 ? "generations" : "generation"}</span></button>`;
  const stepPhase = () => {
    lab.tab = "population";
    return lab.attempt(() => focus.stepPhase());
  };
  /** @param {boolean} stopWhenSolved */
  const stopOrNot = (stopWhenSolved) => {
    lab.set(lab, { stopWhenSolved });
    if (running) run(session.target - info.generation);
  };
  const record = session.history.at(-1);
  return html`<div class="lab-toolbar lab-card">
    <div class="row">
      ${button(running ? "Pause" : "Run", () => (running ? session.pause() : run(Infinity)), {
        icon: running ? "pause" : "play",
        primary: true,
        disabled: session.lacksCode && !running && !lab.code.canRun,
      })}
      <span class="lab-strides">${STRIDES.map(stride)}</span>
      <button class="lab-phase" title="Take the next phase of a generation" ?hidden=${lab.info.lasting}
        ?disabled=${running || session.lacksCode} @click=${stepPhase}>${icon("step")}<span class="muted">Next phase:</span> ${nextPhase(lab.info, focus.lastPhase)}</button>
    </div>
    <div class="row lab-switches">
      ${lab.world.solvable ? toggle("Stop when solved", "Pause when one passes this world's test", lab.stopWhenSolved, stopOrNot) : nothing}
      ${toggle("Flat out", "Hold the pictures still, which leaves the processor to evolution", lab.flatOut, (flatOut) => lab.set(lab, { flatOut }))}
    </div>
    ${stats({
      [info.solved ? "Solved, generation" : "Generation"]: number(info.generation, 0),
      Champion: score(record?.unseen),
      "Per second": number(session.speed || null, session.speed < 1 ? 2 : 1),
      ...estimate(session),
    })}
  </div>`;
}

/** @param {string} label @param {string} help @param {boolean} on @param {(on: boolean) => void} onChange */
const toggle = (label, help, on, onChange) =>
  html`<label title=${help}><input type="checkbox" .checked=${on} @change=${() => onChange(!on)}> ${label}</label>`;

/** @param {import("../lab.js").Session} session @returns {Record<string, string>} */
function estimate({ state, speed, target, info }) {
  if (state !== "running" || target === Infinity)
    return { "1,000 more": speed ? duration(1000 / speed) : "–" };
  return {
    [`To ${number(target, 0)}`]: speed ? duration(Math.max(0, target - info.generation) / speed) : "–",
  };
}

/** @param {Lab} lab */
export function banners(lab) {
  const { saveError, notice, code } = lab.session;
  // A fault in a person's code is shown with that code.
  const error = !code && lab.session.error;
  const { cutoff } = lab.info;
  if (error && !failures.has(error)) failures.set(error, inWords(error));
  const retry = button("Try again", () => lab.attempt(() => lab.run(Infinity)));
  const notes = [
    notice,
    lab.caveat,
    cutoff &&
      `Up to generation ${cutoff.generation}, only what was stored can be shown: ${cutoff.reason}. From there on, this run is a fork.`,
  ];
  return html`<div class="lab-banners" role="status">
    ${error ? html`<p class="notice" role="alert">The run has stopped. ${failures.get(error)}<span class="row">${retry}${exportButton(lab)}</span></p>` : nothing}
    ${saveError ? html`<p class="notice" role="alert">${saveError}${exportButton(lab)}</p>` : nothing}
    ${notes.filter(Boolean).map((note) => html`<p class="notice lab-note">${note}</p>`)}
  </div>`;
}
