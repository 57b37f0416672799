/** The race of a reader's operators against the built-in ones, as evolarium.browser.own.race reports it. */
import { html, nothing } from "lit-html";
import { dots, verdicts } from "../views/comparison.js";

/** @typedef {{done: number, total: number, terms: string, recipes: import("../views/comparison.js").RecipeResult[]}} Race */

const NAMES = ["the built-in", "yours"];
const MOST_RUNS = 200;

/** @param {any} given */
const interval = (given) =>
  given ? { mean: Number(given.mean), low: Number(given.low), high: Number(given.high) } : null;

/** The reader's code could have written the answer, so only numbers and text are taken from it. @param {any} answer @returns {Race} */
export function readRace({ done, total, terms, recipes }) {
  /** @param {any} run */
  const dot = ({ seed, value }) => ({ seed: Number(seed), value: Number(value), digest: "", link: "" });
  const results = NAMES.map((name, place) => {
    const { runs, mean, effect, verdict } = recipes[place];
    const rest = { verdict: String(verdict).slice(0, 20), curve: [], invalid: 0 };
    return {
      name,
      runs: [...runs].slice(0, MOST_RUNS).map(dot),
      mean: interval(mean),
      effect: interval(effect),
      ...rest,
    };
  });
  return {
    done: Number(done) || 0,
    total: Number(total) || 0,
    terms: String(terms).slice(0, 300),
    recipes: results,
  };
}

/** @param {Race | undefined} race @param {boolean} isUnderWay */
export function raceView(race, isUnderWay) {
  if (!race) return isUnderWay ? html`<p class="muted">The race is starting…</p>` : nothing;
  const { done, total, terms, recipes } = race;
  const progress = html`<p class="row"><progress aria-label="Runs" max=${total} value=${done}></progress>
    ${done} of ${total} runs${isUnderWay ? "" : ". Stopped, with no verdict"}</p>`;
  return html`<div class="stack" role="group" aria-label="The race">
    ${done < total ? progress : verdicts({ terms: {}, recipes })}
    ${dots({ recipes, label: "champion’s length" })}
    <p class="help">${terms} In brackets are 95% intervals.</p>
  </div>`;
}
