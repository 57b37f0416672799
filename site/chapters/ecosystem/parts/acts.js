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
  /** @type {{text: string, label: string, inputs: Record<string, any>, after: string, since: number} | undefined} What the reader has just given up. */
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
    if (lost.length) this.#drop(inputs, text, "Start again as it was");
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
  clear(label, changes) {
    const [inputs, earlier] = [this.#inputs, this.#standingOffer];
    const opening = this.#figure.set({ ...UNTOUCHED, ...changes });
    const counts = { act: actsIn(inputs).length, name: Object.keys(inputs.names ?? {}).length };
    const gone = Object.entries(counts).flatMap(([noun, count]) => (count ? counted(count, noun) : []));
    if (gone.length) this.#drop(inputs, `This leaves out ${gone.join(" and ")}.`, label);
    else if (earlier) this.#drop(earlier.inputs, earlier.text, earlier.label);
    return opening;
  }

  /** @param {Record<string, any>} inputs As they were. @param {string} text @param {string} label */
  #drop(inputs, text, label) {
    this.#dropped = { inputs, text, label, after: JSON.stringify(this.#inputs), since: performance.now() };
  }

  /** It stands until the inputs change again. */
  get #standingOffer() {
    return this.#dropped?.after === JSON.stringify(this.#inputs) ? this.#dropped : undefined;
  }

  /** The offer to get back what was dropped, if anything was. */
  offer() {
    const [figure, standing] = [this.#figure, this.#standingOffer];
    if (!standing || (figure.isPlaying && performance.now() > standing.since + OFFER_MS)) {
      this.#dropped = undefined;
      return;
    }
    const { text, label, inputs } = standing;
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
