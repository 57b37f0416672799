/** <evo-creatures-levers>: the benchmark's way from the original recipe to ours. Any step can be run again here. */
import { html, lineChart, nothing, number } from "../../kit/index.js";
import { SEED, titled } from "./parts/base.js";
import { fetchLevers, meanOf, seedDots } from "./parts/levers.js";
import { ShortRuns } from "./parts/short-runs.js";

export default class extends ShortRuns {
  static heading = "One lever at a time";
  static sources = ["worlds.pellets.settings", "runs.run.Run.step"];
  /** @type {typeof ShortRuns.inputs} */
  static inputs = { step: { value: 0, min: 0, step: 1 }, seed: SEED };

  levers = /** @type {import("./parts/levers.js").Levers} */ ({});
  going = false;

  get generations() {
    return this.levers.generations;
  }

  /** The place of the chosen step. The input counts from 1, and 0 stands for the last. */
  get #place() {
    const count = this.levers.steps.length;
    return Math.min(count, this.values.step || count) - 1;
  }

  async setup() {
    this.levers = await fetchLevers();
  }

  recipes() {
    const taken = this.levers.steps.slice(0, this.#place + 1).map(({ settings }) => settings);
    return [{ seed: this.values.seed, preset: "original", settings: Object.assign({}, ...taken) }];
  }

  view() {
    const { steps, generations } = this.levers;
    const place = this.#place;
    const most = Math.ceil(Math.max(...steps.flatMap(({ pellets }) => pellets)));
    /** @param {number} i */
    const pick = (i) => {
      if (i === place) return;
      this.going = false;
      this.set({ step: i + 1 });
    };
    const rows = steps.map(
      (
        { name, pellets },
        i,
      ) => html`<button class="lever" aria-pressed=${i === place} @click=${() => pick(i)}>
        <span>${i ? "+ " : ""}${name}</span>${seedDots(pellets, most, { axis: i === steps.length - 1 })}
        <b>${number(meanOf(pellets), 2)}</b>
      </button>`,
    );
    const { name, note, settings, seeds, pellets, curve } = steps[place];
    const { records } = this.runs[0];
    const chart = lineChart({
      label: `Mean pellets by generation: ${name}`,
      x: curve.map((_, i) => i + 1),
      xLabel: "Generation",
      yLabel: "Mean pellets",
      yRange: [0, most],
      height: 210,
      series: [
        ...(place
          ? [{ label: "The step before", colour: "worst", values: steps[place - 1].curve, dashed: true }]
          : []),
        { label: "This step", colour: "mean", values: curve, width: 2.5 },
        ...(records.length
          ? [
              {
                label: `Your run, seed ${this.values.seed}`,
                colour: "best",
                values: curve.map((_, i) => records[i]?.pellets ?? null),
              },
            ]
          : []),
      ],
    });
    const [least, greatest] = [Math.min(...pellets), Math.max(...pellets)].map((one) => number(one, 2));
    const outcome = `Its ${seeds.length} seeds end at ${least} to ${greatest} pellets.`;
    const changes = Object.entries(settings).map(
      ([key, value]) => html`<code>${key} = ${String(value)}</code> `,
    );
    return html`<div class="optional">${this.toolbar(this.dice("Another seed"), "Run this step")}</div>
      <div class="lever-layout">
        ${titled(
          `Pellets after ${generations} generations: the mean, and a dot for each seed`,
          html`<div class="levers" role="group" aria-label="Steps" data-picture>${rows}</div>`,
        )}
        <div class="chosen-lever">
          ${chart}
          ${titled(name, html`<p role="status">${note} ${outcome}</p>${changes.length ? html`<p class="changes">${changes}</p>` : nothing}`)}
        </div>
      </div>`;
  }
}
