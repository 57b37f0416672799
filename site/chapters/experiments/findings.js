import { button, choice, html, nothing, Widget } from "../../kit/index.js";
import { toText } from "../../kit/inputs.js";
import { axis, comparison, effectTrack, scaleOf, sentence, span } from "../../views/comparison.js";
import { commandLine } from "./parts/command.js";

/**
 * An entry of data/findings.json.
 * @typedef {object} Finding
 * @property {string} id
 * @property {string} question
 * @property {string} method
 * @property {string} claim
 * @property {string} command
 * @property {string[]} subjects What each rival has that the baseline lacks.
 * @property {Record<string, import("../../views/comparison.js").Report>} reports By objective.
 */

/** @type {Record<string, string>} */
const ANSWERS = { higher: "helps", lower: "hurts" };
const OBJECTIVES = { population: "The population", champion: "The champion" };

export default class extends Widget {
  static heading = "Ten questions about the pellet world";
  static styles = ["chapters/experiments/styles.css"];
  static sources = ["experiments.inference.difference", "experiments.jobs.RunningJob"];
  /** @type {typeof Widget.inputs} */
  static inputs = { objective: { value: "population", choices: OBJECTIVES }, open: { value: "" } };

  /** @type {{generations: number, questions: Finding[]}} */
  data = { generations: 0, questions: [] };

  connect() {
    return undefined;
  }

  async setup() {
    const response = await fetch(new URL("../../data/findings.json", import.meta.url));
    if (!response.ok) throw new Error(`Could not download the findings (${response.status}).`);
    this.data = await response.json();
  }

  view() {
    const { questions, generations } = this.data;
    const { objective } = this.values;
    const effects = questions.flatMap(({ reports }) => Object.values(reports).flatMap(effectsOf));
    const scale = scaleOf([0, ...effects.flatMap(({ low, high }) => [low, high])]);
    const { terms, recipes } = questions[0].reports[objective];
    const isOneOpen = questions.some(({ id }) => id === this.values.open);
    const back = html`<button type="button" class="quiet end all-questions" @click=${() => this.set({ open: "" })}>‹ All questions</button>`;
    return html`<div class="row">
        ${choice("Whose pellets", OBJECTIVES, objective, (objective) => this.set({ objective }))}
        ${isOneOpen ? back : nothing}
        <span class="end muted terms">${recipes[0].runs.length} seeds a recipe · ${generations} generations · ${terms.episodes} unseen episodes</span>
      </div>
      <div class="findings" ?data-one-open=${isOneOpen}>
        ${questions.map((finding) => this.#finding(finding, scale))}
        <div class="finding foot"><span class="answer"><span class="help">Change in ${terms.measure} eaten an episode, with its 95% interval</span>${axis(scale)}</span></div>
      </div>`;
  }

  /** @param {Finding} finding @param {import("../../views/comparison.js").Scale} scale */
  #finding(finding, scale) {
    const { id, question, claim, subjects, reports } = finding;
    const report = reports[this.values.objective];
    const isOpen = this.values.open === id;
    const answers = effectsOf(report).map((effect, n) => {
      const { verdict } = report.recipes[n + 1];
      const prefix = subjects.length > 1 ? `${subjects[n]}: cannot tell` : "cannot tell";
      const words = ANSWERS[verdict] ? `${subjects[n]} ${ANSWERS[verdict]}` : sentence(prefix);
      return html`<span class="answer" data-verdict=${verdict}>
        <span><strong>${words}</strong><br>${span(effect, { signed: true })}</span>${effectTrack(scale, effect, verdict)}</span>`;
    });
    return html`<section data-finding=${id}>
      <button type="button" class="finding" aria-expanded=${isOpen} @click=${() => this.set({ open: isOpen ? "" : id })}>
        <span class="asked"><strong>${question}</strong><span class="muted claim">Evolution Lab: ${claim}</span></span>
        <span data-picture>${answers}</span>
      </button>
      ${isOpen ? this.#evidence(finding, report) : nothing}
    </section>`;
  }

  /** @param {Finding} finding @param {import("../../views/comparison.js").Report} report */
  #evidence({ method, command }, report) {
    return html`<div class="stack evidence">
      <p>${method}</p>
      ${comparison(report)} ${commandLine(`${command} --objective ${report.terms.objective}`)}
      <div class="row">
        ${button("Run it again", () => this.#repeat(report), { icon: "play" })}
        <span class="help">${report.recipes.length * report.recipes[0].runs.length} runs in your browser, of about half a minute each.</span>
      </div>
    </div>`;
  }

  /** @param {import("../../views/comparison.js").Report} report */
  async #repeat(report) {
    const { world, objective, measure } = report.terms;
    const [recipes, seeds] = [report.recipes.map(({ name }) => name), report.recipes[0].runs.length];
    const values = { world, objective, measure, recipes, seeds, generations: this.data.generations };
    const compare = /** @type {import("./compare.js").default | null} */ (
      document.querySelector("evo-experiments-compare")
    );
    if (!compare) {
      const query = new URLSearchParams(
        Object.entries(values).map(([key, value]) => [`compare.${key}`, toText(value)]),
      );
      return open(`${document.body.dataset.root}experiments/?${query}#compare`);
    }
    await customElements.whenDefined(compare.localName);
    compare.scrollIntoView();
    return compare.repeat(values, report);
  }
}

/** @param {import("../../views/comparison.js").Report} report */
const effectsOf = ({ recipes }) => recipes.flatMap(({ effect }) => (effect ? [effect] : []));
