import { choice, html, Widget } from "../../kit/index.js";
import { fetchData } from "../../runtime/showcase.js";
import { dots, effectTrack, scaleOf, span } from "../../views/comparison.js";

/**
 * A measure in data/shapes.json: each seed's value on each side, their means, and the mean difference.
 * @typedef {import("../../views/comparison.js").Interval} Interval
 * @typedef {{wild: number[], control: number[], means: Interval[], effect: Interval}} Measure
 */

const MEASURES = { hourglass: "Hourglasses", depth: "Depth", first: "First layer" };
/** @type {Record<string, string>} */
const LABELS = {
  hourglass: "per cent of brains that are deep and have a narrow middle",
  depth: "hidden layers",
  first: "neurons in the first hidden layer",
};

export default class extends Widget {
  static heading = "The shapes of brains in the wild";
  static styles = ["chapters/experiments/styles.css"];
  static sources = ["brains.kinds.modular.blueprint", "experiments.inference.mean_of"];
  /** @type {typeof Widget.inputs} */
  static inputs = { measure: { value: "hourglass", choices: MEASURES } };

  /** @type {{seeds: number[], measures: Record<string, Measure>}} */
  data = { seeds: [], measures: {} };

  connect() {
    return undefined;
  }

  async setup() {
    this.data = await (await fetchData("shapes.json")).json();
  }

  view() {
    const { measure } = this.values;
    const { wild, control, means, effect } = this.data.measures[measure];
    const sides = { "Living in the wild": wild, "By mutation alone": control };
    const recipes = Object.entries(sides).map(([name, values], side) => ({
      name,
      runs: values.map((value, n) => ({ seed: this.data.seeds[n], value, digest: "", link: "" })),
      mean: means[side],
      curve: [],
      effect: null,
      verdict: "",
      invalid: 0,
    }));
    const verdict = effect.low > 0 ? "higher" : effect.high < 0 ? "lower" : "cannot tell";
    const words = {
      higher: "Selection raises it",
      lower: "Selection lowers it",
      "cannot tell": "Cannot tell the two apart",
    };
    const scale = scaleOf([0, effect.low, effect.high]);
    return html`<div class="row">${choice("Measure", MEASURES, measure, (measure) => this.set({ measure }))}</div>
      <div data-picture>${dots({ recipes, label: LABELS[measure] })}</div>
      <div class="panel verdicts" role="status">
        <div data-verdict=${verdict}>
          <p><strong>${words[verdict]}</strong></p>
          <p>${span(effect, { signed: true })}</p>
          ${effectTrack(scale, effect, verdict)}
        </div>
      </div>`;
  }
}
