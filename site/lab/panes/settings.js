/** The settings pane: world, preset and seed, every setting by group, and the person's own presets and files. */
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { holdsPairs } from "../../kit/controls.js";
import { showSource } from "../../kit/dialogs.js";
import { fileButton } from "../../kit/files.js";
import { button, download, field, html, nothing, settingsForm } from "../../kit/index.js";
import { InputError } from "../../runtime/python.js";
import { crossButton, subheading } from "../parts/controls.js";
import { capitalised } from "../parts/words.js";
import { Query } from "../query.js";

/** @typedef {import("../../kit/controls.js").Setting} Setting */

/** These choose a run's parts, so they do not count as changed. */
const PARTS = ["brain.kind", "strategy"];
const BASICS = ["population", ...PARTS];
/** @type {Record<string, string>} Any other group is named by the prefix of its keys. */
const GROUPS = {
  distance: "Genetic distance",
  cloud: "Gaussian cloud",
};
const SOURCES = ["runs.run.Run.step", "runs.evolver", "runs.interventions"];

/** @param {Setting} setting */
const groupOf = ({ key }) => (BASICS.includes(key) || !key.includes(".") ? "basics" : key.split(".")[0]);

/** @param {Setting[]} settings */
const valuesInUse = (settings) =>
  Object.fromEntries(settings.filter(({ used }) => used).map(({ key, value }) => [key, value]));

/**
 * A body's nodes and links must fit each other, so one list is offered with the others as they stand in their boxes.
 * @param {string} key @param {Setting[]} settings
 */
function offeredWith(key, settings) {
  const lists = settings.filter((setting) => setting.used && holdsPairs(setting));
  if (!lists.some((list) => list.key === key)) return {};
  /** @param {string} name @returns {HTMLTextAreaElement | null} */
  const box = (name) => document.querySelector(`textarea[name="${name}"]`);
  return Object.fromEntries(lists.map((list) => [list.key, box(list.key)?.value ?? list.value]));
}

export class Settings {
  search = "";
  #open = new Set(["basics"]);
  #lab;
  #resolved;
  /** @type {WakeLockSentinel | undefined} */
  #wakeLock;
  #keepsAwake = false;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#resolved = new Query(() => lab.update());
    // The browser lets go of the lock whenever the tab is hidden.
    document.addEventListener("visibilitychange", () => {
      if (this.#keepsAwake && !document.hidden) this.#keepAwake(true).catch(() => {});
    });
  }

  view() {
    const lab = this.#lab;
    const { settings, generation } = lab.info;
    const begun = generation > 0 || lab.running;
    if (lab.session.lacksCode) return [subheading("Settings"), this.#listed()];
    const isPast = (lab.focus.pinned ?? generation) < generation;
    /** @param {{target: HTMLInputElement}} event */
    const search = ({ target }) => lab.set(this, { search: target.value });
    return html`${subheading("Settings")}
      ${begun ? html`<p class="help">A change applies from the next generation and is recorded, so the run still repeats. What is greyed out takes a new run.</p>` : this.#start()}
      ${isPast ? html`<p class="notice lab-note">These are the settings for generation ${generation + 1}. To change them from generation ${lab.focus.pinned} and leave this run alone, press Fork first.</p>` : nothing}
      <input type="search" aria-label="Find a setting" placeholder="Find a setting" .value=${this.search} @input=${search}>
      <div>
        ${guard([settings, begun, this.search, this.#open.size], () => this.#groups(begun))}
        ${this.search ? nothing : [this.#group("Presets and files", "own", () => this.#own()), this.#group("This computer", "computer", () => this.#computer())]}
      </div>`;
  }

  /** Only a run's code can say what its settings may be. */
  #listed() {
    /** @param {Setting} setting */
    const row = ({ key, value }) =>
      html`<tr><th scope="row">${key}</th><td class="number">${String(value)}</td></tr>`;
    return html`<p class="help">They can be changed while the run’s code is running.</p>
      <table class="lab-table" tabindex="0"><tbody>${this.#lab.info.settings.filter(({ used }) => used).map(row)}</tbody></table>`;
  }

  #start() {
    const lab = this.#lab;
    const { world, seed } = lab.info;
    /** @param {unknown} entry */
    const setSeed = (entry) => lab.redraft(() => ({ seed: entry }));
    return html`<div class="lab-start">
      ${field({
        label: "World",
        value: world,
        choices: Object.fromEntries([...lab.worlds, lab.world].map(({ name, title }) => [name, title])),
        onChange: (name) => lab.start({ world: name, seed }),
      })}
      ${this.#presetMenu()}
      <div class="lab-seed">
        ${field({ label: "Seed", name: "seed", value: seed, onChange: setSeed })}
        ${button("Roll", () => lab.attempt(() => setSeed(Math.ceil(Math.random() * 99999))), { icon: "dice" })}
      </div>
    </div>`;
  }

  /** Before a run begins, what was chosen so far gives way to these values. @param {Record<string, unknown>} values */
  async #change(values) {
    const lab = this.#lab;
    const before = lab.info.settings;
    try {
      await lab.change(values);
    } catch (error) {
      if (!(error instanceof InputError) || lab.info.generation || lab.running) throw error;
      const { world, preset, settings: base } = await lab.draft();
      const settings = await lab.call("engine.forms.choices", { world, preset, base, settings: values });
      await lab.redraft(() => ({ settings }));
    }
    const moved = lab.info.settings.filter(({ key, value, used }, place) => {
      const was = String(before[place].value);
      return used && !(key in values) && was !== String(before[place].default) && was !== String(value);
    });
    if (moved.length) lab.say(moved.map(({ label, value }) => `${label} is now ${value}, to fit.`).join(" "));
  }

  /** Of the values of a whole run, those that do not follow from the defaults. @param {Record<string, unknown>} values */
  #choices(values) {
    const lab = this.#lab;
    return lab.call("engine.forms.choices", { world: lab.info.world, base: values });
  }

  /** It shows the preset that the settings amount to, however they were come by. */
  #presetMenu() {
    const lab = this.#lab;
    const { world, settings } = lab.info;
    /** @type {{label: string, preset?: string, settings?: Record<string, unknown>}[]} */
    const presets = [
      ...Object.keys(lab.world.presets).map((preset) => ({ label: capitalised(preset), preset })),
      ...(lab.stored("preset").value ?? []).map((/** @type {any} */ own) => ({
        label: `Mine: ${own.name}`,
        settings: own.value,
      })),
    ];
    /** @param {typeof presets[0]} entry */
    const choose = async ({ preset, settings }) => ({
      preset,
      settings: settings && (await this.#choices(settings)),
    });
    /** @param {typeof presets[0]} entry */
    const resolve = (entry) =>
      choose(entry)
        .then((choice) => lab.engine.settings({ world, ...choice }))
        .then((all) => JSON.stringify(valuesInUse(all)), String);
    const resolved = this.#resolved.ask([world, presets], () => Promise.all(presets.map(resolve))) ?? [];
    const place = resolved.lastIndexOf(JSON.stringify(valuesInUse(settings)));
    const labels = Object.fromEntries(presets.map(({ label }, place) => [place, label]));
    return field({
      label: "Preset",
      value: String(place),
      choices: place < 0 ? { ...labels, "-1": "Changed" } : labels,
      onChange: async (chosen) => {
        const choice = presets[chosen] && (await choose(presets[chosen]));
        if (choice) await lab.redraft(() => choice);
      },
    });
  }

  /** @param {boolean} begun */
  #groups(begun) {
    const lab = this.#lab;
    const words = this.search.toLowerCase().split(/\s+/);
    /** @type {Setting[]} */
    const found = lab.info.settings.filter(
      ({ used, key, label, help }) =>
        used && words.every((word) => `${key} ${label} ${help}`.toLowerCase().includes(word)),
    );
    if (!found.length) return html`<p class="help">No setting in use matches that.</p>`;
    /** @param {string} name */
    const group = (name) => {
      const settings = found.filter((setting) => groupOf(setting) === name);
      const changed = settings.filter(
        ({ key, value, default: usual }) => !PARTS.includes(key) && String(value) !== String(usual),
      ).length;
      const title = html`${GROUPS[name] ?? capitalised(name)}${changed ? html`<small>${changed} changed</small>` : nothing}`;
      return this.#group(title, name, () =>
        settingsForm(
          settings,
          (key, entry) => this.#change({ ...offeredWith(key, lab.info.settings), [key]: entry }),
          { begun },
        ),
      );
    };
    return repeat(new Set(found.map(groupOf)), (name) => name, group);
  }

  /** @param {unknown} title @param {string} name @param {() => unknown} content Rendered only while it is open. */
  #group(title, name, content) {
    const open = Boolean(this.search) || this.#open.has(name);
    /** @param {Event} event */
    const toggle = (event) => {
      event.preventDefault();
      if (!this.#open.delete(name)) this.#open.add(name);
      this.#lab.update();
    };
    return html`<details class="lab-group" .open=${live(open)}>
      <summary @click=${toggle}>${title}</summary>${open ? content() : nothing}
    </details>`;
  }

  /** @param {File} file */
  async load(file) {
    const lab = this.#lab;
    await this.#change(await lab.engine.readSettings(file, lab.info.world));
    lab.say(`Applied the settings in ${file.name}.`);
  }

  #own() {
    const lab = this.#lab;
    const { name, settings } = lab.info;
    /** @param {SubmitEvent} event */
    const keep = (event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      const title = String(new FormData(form).get("preset")).trim();
      const [{ library }, place] = [lab.engine, lab.placeOf("preset")];
      const former = lab.stored("preset").value?.find((/** @type {any} */ own) => own.name === title);
      return lab.attempt(async () => {
        await library.keep(place, title, valuesInUse(settings));
        form.reset();
        lab.say(
          `${former ? "Replaced" : "Kept"} the preset “${title}”.`,
          former && (() => library.keep(place, title, former.value)),
        );
      });
    };
    const save = async () =>
      download(
        new Blob([JSON.stringify(await this.#choices(valuesInUse(settings)), null, 2)]),
        `${name} settings`,
        "json",
      );
    /** @param {any} own */
    const item = (own) =>
      html`<li><span>${own.name}</span>${crossButton(`Delete ${own.name}`, () => lab.attempt(() => lab.discard("preset", own)))}</li>`;
    return html`<div class="stack">
      <form class="lab-inline" @submit=${keep}>
        <input type="text" name="preset" aria-label="Name of the preset" placeholder="Name these settings" required
          pattern=".*\\S.*" maxlength="80" autocomplete="off"><button>Keep</button>
      </form>
      <ul class="lab-list">${lab.stored("preset").value?.map(item)}</ul>
      <div class="row">${fileButton("Load a file", (file) => lab.attempt(() => this.load(file)))}${button("Save a file", () => lab.attempt(save))}</div>
      <p class="help">A settings file is TOML or JSON, and a saved one holds what differs from the defaults. The command reads the same ones.</p>
    </div>`;
  }

  #computer() {
    const lab = this.#lab;
    const { pool } = lab.engine;
    const most = Math.max(pool.limit, navigator.hardwareConcurrency || 1);
    return html`<div class="fields">
      ${field({
        label: "Most workers",
        value: pool.limit,
        min: 1,
        max: most,
        step: 1,
        help: `${pool.size} at work now. More join when a generation is worth sharing. Results never depend on it.`,
        onChange: async (entry) =>
          lab.set(pool, {
            limit: await lab.call("fields.number", { text: String(entry), low: 1, high: most, whole: true }),
          }),
      })}
      ${field({
        label: "Keep the screen on",
        value: this.#keepsAwake,
        disabled: !navigator.wakeLock,
        help: `A computer that goes to sleep stops the run.${isSecureContext ? "" : " A browser allows this only on an https page."}`,
        onChange: (on) => this.#keepAwake(on),
      })}
      ${button("Show the Python", () => showSource(pool.primary, SOURCES), { icon: "code" })}
    </div>`;
  }

  /** @param {boolean} on */
  async #keepAwake(on) {
    await this.#wakeLock?.release();
    this.#wakeLock = on ? await navigator.wakeLock.request() : undefined;
    this.#keepsAwake = on;
    this.#lab.update();
  }
}
