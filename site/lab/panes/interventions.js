/** The pane for playing god: a burst of mutation, a kept individual put in, a body made by hand. */
import { button, field, html, nothing } from "../../kit/index.js";
import { empty, subheading } from "../parts/controls.js";
import { journalList } from "./charts.js";

const STRENGTH = { initial: 3, min: 1, max: 10 };

export class Interventions {
  strength = STRENGTH.initial;
  #lab;
  #bodyEditor;

  /** @param {import("../lab.js").Lab} lab @param {import("../parts/body-editor.js").BodyEditor} bodyEditor */
  constructor(lab, bodyEditor) {
    this.#lab = lab;
    this.#bodyEditor = bodyEditor;
  }

  view() {
    const lab = this.#lab;
    return html`<p class="help">Each act takes a hand in breeding the next generation, and is recorded with the run.
        To cull an individual, pause, pick it in the latest generation and press Cull.</p>
      ${lab.drawable.includes(lab.info.world) ? this.#bodyEditor.view() : nothing}
      ${lab.info.generation ? [this.#events(), this.#burst(), this.#specimens(), journalList(lab)] : empty("Run a generation first, so that there is a population to meddle with.")}`;
  }

  #events() {
    const lab = this.#lab;
    if (!lab.info.lasting) return nothing;
    const size = lab.info.settings.find(({ key }) => key === "world.size").value;
    /** @param {string} label @param {string} name @param {number[]} [values] */
    const event = (label, name, values) => {
      const happen = async () => {
        await lab.session.event(name, values);
        lab.say(`${label}: at the start of generation ${lab.info.interventions.at(-1)?.generation}.`);
      };
      return button(label, () => lab.attempt(happen), { once: true });
    };
    return html`${subheading("Events")}
      <div class="row">
        ${event("A drought", "drought")} ${event("A meteor", "meteor", [size / 2, size / 2, size / 4])}
        ${event("Raise a wall", "wall")} ${event("Remove the wall", "no_wall")}
        ${event("Take the hunters away", "no_hunters")}
      </div>`;
  }

  #burst() {
    const lab = this.#lab;
    const fire = async () => {
      await lab.session.burst(this.strength);
      lab.say(`The burst hits the newborn of generation ${lab.info.interventions.at(-1)?.generation}.`);
    };
    /** @param {unknown} entry */
    const onChange = async (entry) => {
      const strength = await lab.call("fields.number", {
        text: String(entry),
        low: STRENGTH.min,
        high: STRENGTH.max,
      });
      lab.set(this, { strength });
    };
    const help = lab.info.lasting
      ? "For a generation, every child mutates this many times as strongly."
      : "Every newborn mutates once more, this many times as strongly. Survivors are spared.";
    return html`${subheading(
      "A burst of mutation",
      button("Fire", () => lab.attempt(fire), { once: true }),
    )}
      ${field({ ...STRENGTH, label: "Strength", name: "strength", value: this.strength, step: 0.5, help, onChange })}`;
  }

  #specimens() {
    const lab = this.#lab;
    const { specimen } = lab.focus.picked ?? {};
    const inspected = specimen ? [{ name: "The individual in the inspector", value: specimen }] : [];
    const kept = [...inspected, ...(lab.stored("specimen").value ?? [])];
    /** @param {{name: string, value: Uint8Array}} one */
    const item = ({ name, value }) =>
      html`<li><span>${name}</span>${button("Put in", () => lab.attempt(() => lab.put(value, name)), { once: true })}</li>`;
    return html`${subheading("Put an individual in")}
      ${kept.length ? html`<ul class="lab-list">${kept.map(item)}</ul>` : html`<p class="help">Press Keep beside any individual of this world, and it is listed here.</p>`}`;
  }
}
