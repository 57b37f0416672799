/** Keeps what the reader did to a run in the wild in the figure's inputs, so that a link repeats it. */
import { pointAt } from "../../../kit/address.js";
import { button, counted, html } from "../../../kit/index.js";
import { InputError, isFrame } from "../../../runtime/python.js";

/** @typedef {{generation: number, name?: string}} Act An event, which has a name, or a change of settings. */

/** How long an offer covers a picture that is moving. */
const OFFER_MS = 12_000;
const UNTOUCHED = { events: [], changes: [], names: {} };

/** @param {Record<string, any>} inputs @returns {Act[]} */
const actsIn = ({ events, changes }) => [...events, ...changes];

export class Acts {
  #figure;
  /** @type {{text: string, label: string, inputs: Record<string, any>, since: number} | undefined} What the reader has just given up. */
  #dropped;

  /** @param {import("./figure.js").WildFigure} figure */
  constructor(figure) {
    this.#figure = figure;
  }

  /** Those that say which world it is and what was done to it. */
  get #inputs() {
    const { values } = this.#figure;
    const keys = ["seed", ...Object.keys(UNTOUCHED)].filter((key) => key in values);
    return Object.fromEntries(keys.map((key) => [key, values[key]]));
  }

  /** Put what has been done to the run into the address. */
  record() {
    const figure = this.#figure;
    const { changes, interventions, speciesNames: names } = figure.session.info;
    figure.note({ changes, names, events: interventions.map(({ type, ...event }) => event) });
    figure.run.rememberAs(figure.recipe);
    if (!isFrame) pointAt(figure.id);
  }

  /** Record an act of the reader's. The run drops those that a link had set for later generations. */
  recordNew() {
    const [figure, inputs] = [this.#figure, this.#inputs];
    this.record();
    const kept = actsIn(figure.values);
    const lost = actsIn(inputs)
      .filter(({ generation, name }) => name || generation > figure.playback.generation)
      .filter(
        ({ generation, name }) => !kept.some((one) => one.generation === generation && one.name === name),
      );
    const text = `Yours takes the place of ${counted(lost.length, "later act")}.`;
    this.#dropped = lost.length
      ? { text, label: "Start again as it was", inputs, since: performance.now() }
      : undefined;
  }

  /** Give the run the names that the inputs hold. */
  async applyNames() {
    const { session, values } = this.#figure;
    const names = Object.entries(values.names ?? {});
    const isWellFormed = names.every(([species, name]) => /^\d+$/.test(species) && typeof name === "string");
    if (typeof values.names !== "object" || !isWellFormed)
      throw new InputError('names must be by lineage, as in {"215": "Wolves"}.', "names");
    for (const [species, name] of names)
      if (session.info.speciesNames[species] !== name) await session.nameSpecies(Number(species), name);
  }

  /** Open a world to which nothing was done, and offer the way back. @param {string} label Of that offer. @param {Record<string, any>} [changes] To other inputs. */
  async clear(label, changes) {
    const [inputs, earlier] = [this.#inputs, this.#dropped];
    await this.#figure.set({ ...UNTOUCHED, ...changes });
    const counts = { act: actsIn(inputs).length, name: Object.keys(inputs.names ?? {}).length };
    const gone = Object.entries(counts).flatMap(([noun, count]) => (count ? counted(count, noun) : []));
    const text = `This leaves out ${gone.join(" and ")}.`;
    this.#dropped = gone.length ? { text, label, inputs, since: performance.now() } : earlier;
    this.#figure.update();
  }

  dismiss() {
    this.#dropped = undefined;
  }

  /** The offer to get back what was dropped, if anything was. */
  offer() {
    if (this.#figure.isPlaying && performance.now() > (this.#dropped?.since ?? 0) + OFFER_MS) this.dismiss();
    if (!this.#dropped) return;
    const [figure, { text, label, inputs }] = [this.#figure, this.#dropped];
    const restore = () => {
      figure.run.forget();
      return figure.set(inputs);
    };
    return html`<p>${text}</p>${button(label, restore, { icon: "undo", once: true })}`;
  }

  /** What a link has in store, in words. */
  get plan() {
    const acts = actsIn(this.#figure.values);
    const first = Math.min(...acts.map(({ generation }) => generation));
    return acts.length
      ? `${counted(acts.length, "act")} will follow, ${acts.length > 1 ? "from" : "in"} generation ${first}.`
      : "";
  }
}
