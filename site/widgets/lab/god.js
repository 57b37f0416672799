/** The pane for playing god: a burst of mutation, an outsider put in, a body made by hand. */
import { button, field, html, nothing, player } from "../kit/index.js";
import { Asking } from "./asking.js";
import { journalList } from "./charts.js";
import { empty, subheading } from "./parts.js";

/**
 * @typedef {object} Editor What widgets/lab/bodies/WORLD.js exports as its default class. It is made with the
 *   result of `sketch` in evolarium.browser.bodies.WORLD, and the Lab.
 * @property {any} drawing What that module's `build` takes.
 * @property {(trial: unknown) => unknown} view It is given the body in motion, to place where it suits.
 */

const STRENGTH = { initial: 3, min: 1, max: 10 };

export class God {
  strength = STRENGTH.initial;
  /** @type {{editor: Editor, genome?: unknown} | undefined} */
  work;
  #lab;
  #trial;

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#trial = new Asking(lab.update);
  }

  view() {
    const lab = this.#lab;
    return html`<p class="help">Each act takes a hand in breeding the next generation, and is recorded with the run.
        To cull an individual, pause, pick it in the latest generation and press Cull.</p>
      ${lab.drawable.includes(lab.info.world) ? this.#workshop() : nothing}
      ${lab.info.generation ? [this.#burst(), this.#outsiders(), journalList(lab)] : empty("Run a generation first, so that there is a population to meddle with.")}`;
  }

  /** @param {Uint8Array | Promise<Uint8Array>} specimen @param {string} name */
  #put(specimen, name) {
    const lab = this.#lab;
    return lab.attempt(async () => {
      await lab.session.put(await specimen);
      lab.say(`“${name}” joins generation ${lab.info.interventions.at(-1)?.generation}.`);
    });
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
    const help = "Every newborn mutates once more, this many times as boldly. Survivors are spared.";
    return html`${subheading(
      "A burst of mutation",
      button("Fire", () => lab.attempt(fire), { once: true }),
    )}
      ${field({ ...STRENGTH, label: "Strength", name: "strength", value: this.strength, step: 0.5, help, onChange })}`;
  }

  #outsiders() {
    const lab = this.#lab;
    const { specimen } = lab.focus.picked ?? {};
    const inspected = specimen ? [{ name: "The individual in the inspector", value: specimen }] : [];
    const kept = [...inspected, ...(lab.shelf("specimen").value ?? [])];
    /** @param {{name: string, value: Uint8Array}} one */
    const item = ({ name, value }) =>
      html`<li><span>${name}</span>${button("Put in", () => this.#put(value, name), { once: true })}</li>`;
    return html`${subheading("Put an individual in")}
      ${kept.length ? html`<ul class="lab-list">${kept.map(item)}</ul>` : html`<p class="help">Press Keep beside any individual of this world, and it is listed here.</p>`}`;
  }

  /** @param {import("./focus.js").Subject} [subject] Without one, the editor starts from its simplest body. */
  async #openEditor(subject) {
    const lab = this.#lab;
    const { world } = lab.info;
    const [module, sketch] = await Promise.all([
      import(`./bodies/${world}.js`),
      lab.call(`bodies.${world}.sketch`, { specimen: await subject?.specimen }),
    ]);
    this.work = { editor: new module.default(sketch, lab), genome: subject?.detail.genome };
  }

  #workshop() {
    const lab = this.#lab;
    const subject = lab.focus.askSubject();
    const starts = [
      button("Draw a new one", () => lab.attempt(() => this.#openEditor())),
      subject
        ? button("Edit the inspected one", () => lab.attempt(() => this.#openEditor(subject)))
        : nothing,
    ];
    return html`${subheading("Make a body")}<div class="row">${starts}</div>${this.work ? this.#bench(this.work) : nothing}`;
  }

  /** @param {NonNullable<God["work"]>} work */
  #bench({ editor, genome }) {
    const lab = this.#lab;
    const { session, info, engine } = lab;
    const name = "Hand-made";
    const make = async () => {
      const settings = Object.fromEntries(info.settings.map(({ key, value }) => [key, value]));
      const body = await lab.call(`bodies.${info.world}.build`, { drawing: editor.drawing, settings });
      return session.make({ body, genome, name });
    };
    const trial = this.#trial.ask([session.id, editor.drawing, Boolean(genome)], async () => ({
      replay: (await engine.race([await make()])).replays[0],
    }));
    const disabled = this.#trial.isRefusal && !this.#trial.busy;
    const keep = async () => lab.say(`Kept “${await lab.keep(name, await make())}”.`);
    return editor.view(html`${this.#trial.status()}
        ${trial ? player(info.world, trial.replay, { label: "The body, tried out", bare: true }) : nothing}
        <p class="help">${genome ? "It keeps its brain. A new muscle starts out idle." : "It gets a random brain, so expect twitching: walking is for its descendants to find."}</p>
          <div class="row">
            ${button("Put it in", () => this.#put(make(), name), { primary: true, once: true, disabled: disabled || !info.generation })}
            ${button("Keep it", () => lab.attempt(keep), { disabled, once: true })}
        </div>`);
  }
}
