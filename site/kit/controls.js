/** Controls for templates: buttons, choices, and fields that show their own errors. */
import { html, nothing, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { icon } from "../views/text.js";
import { keepDrag } from "../views/touch.js";
import { latest } from "./latest.js";
import "./clicks.js";

/**
 * A field is a checkbox for a boolean value, a menu if it has choices, and else a text box, with a slider if it has
 * both limits. `onChange` gets typed text as it is, for Python to read; if it rejects, the field shows the message.
 * @typedef {import("./inputs.js").Input & FieldParts} Field
 * @typedef {object} FieldParts
 * @property {(value: any) => unknown} onChange
 * @property {string} [name]
 * @property {any} [initial] What the reset button gives. Without it there is no button.
 * @property {boolean} [disabled]
 * @property {boolean} [long] A box of several lines, under the label.
 * @property {boolean} [bare] Only the text box and its error, for a value that is edited where it stands.
 */

const SLIDER_STOPS = 100;
let fieldCount = 0;

/** A value as it would be typed. Twelve figures hide the last bits of a binary fraction. @param {unknown} value */
function typed(value) {
  if (Array.isArray(value)) return value.join(Array.isArray(value[0]) ? "  " : ", ");
  return typeof value === "number" && !Number.isInteger(value)
    ? String(Number(value.toPrecision(12)))
    : String(value ?? "");
}

export class FieldElement extends HTMLElement {
  #id = `field-${++fieldCount}`;
  #field = /** @type {Field} */ ({});
  /** @type {unknown} What the reader has entered and the owner has not accepted. It outlives renders. */
  #draft;
  #problem = "";
  /** @type {Promise<void> | undefined} The latest entry, while its owner is considering it. */
  #committing;
  #send = latest((/** @type {unknown} */ value) => this.#field.onChange(value));

  /** @param {Field} field */
  set field(field) {
    // An error is about one attempt, and goes when the value is changed some other way.
    if (this.#problem && typed(field.value) !== typed(this.#field.value)) this.#forget();
    const hasNewRange = field.min !== this.#field.min || field.max !== this.#field.max;
    this.#field = field;
    // Another setting may have made room for a refused value, or changed the reason.
    if (this.#problem && hasNewRange && !this.#committing) this.#commit(this.#draft);
    this.#render();
  }

  /** Whether it shows something that its owner has not accepted. */
  get isUnsettled() {
    const isOnShow = !this.#field.disabled && this.getClientRects().length > 0;
    return Boolean(this.#committing) || (this.#draft !== undefined && isOnShow);
  }

  /** Whether the owner accepts what it shows. A refused value is offered again, as other values may have changed. */
  async settle() {
    if (!this.#committing && this.#draft !== undefined) this.#commit(this.#draft);
    while (this.#committing) await this.#committing;
    return !this.#problem;
  }

  focus() {
    /** @type {HTMLElement} */ (this.querySelector(`#${this.#id}`)).focus();
  }

  /** Show the owner's value again, in place of what was entered. */
  revert() {
    this.#forget();
    this.#render();
  }

  #forget() {
    this.#draft = undefined;
    this.#problem = "";
  }

  /** @param {unknown} value */
  #commit(value) {
    const committing = this.#offer(value).then(() => {
      if (this.#committing === committing) this.#committing = undefined;
    });
    this.#committing = committing;
  }

  /** @param {unknown} value */
  async #offer(value) {
    this.#draft = value;
    this.#render();
    try {
      await this.#send(value);
      if (this.#draft === value) this.#forget();
    } catch (error) {
      // Python names a setting by its key, which the reader of a form has never seen.
      const { message } = /** @type {Error} */ (error);
      this.#problem = message.startsWith(`${this.#field.name} `)
        ? `This${message.slice(message.indexOf(" "))}`
        : message;
    }
    this.#render();
  }

  #render() {
    const { label, unit, help, initial, value, disabled, bare, choices } = this.#field;
    const id = this.#id;
    const problem = this.#problem ? html`<p class="problem" role="alert">${this.#problem}</p>` : nothing;
    if (bare) return void render(html`${this.#entry()}<div id="${id}-notes">${problem}</div>`, this);
    const untouched = disabled || (typed(value) === typed(initial) && !this.#problem);
    // The button is about to go. On a phone, the focus in a text box would bring up a keyboard.
    /** @param {MouseEvent} event */
    const restore = ({ detail: clicks }) => {
      if (!clicks) this.focus();
      this.#commit(initial);
    };
    const reset = html`<button class="quiet" aria-label="Reset ${label}" title="Back to ${choices?.[initial] ?? typed(initial)}"
      ?disabled=${untouched} @click=${restore}>${icon("reset")}</button>`;
    render(
      html`<div class="field-head">
          <label for=${id}>${label}${unit ? html` <span class="unit">(${unit})</span>` : nothing}</label>
          ${initial === undefined ? nothing : reset}${this.#entry()}
        </div>
        ${this.#slider()}
        <div id="${id}-notes">
          ${problem}
          ${help ? html`<p class="help">${help}</p>` : nothing}
        </div>`,
      this,
    );
  }

  #entry() {
    const { name, label, bare, choices, disabled, value } = this.#field;
    const id = this.#id;
    const shown = this.#draft ?? value;
    /** @param {{target: HTMLInputElement}} event */
    const change = ({ target }) => this.#commit(target.type === "checkbox" ? target.checked : target.value);
    if (typeof value === "boolean") {
      return html`<input type="checkbox" id=${id} name=${name ?? id} aria-describedby="${id}-notes"
        ?disabled=${disabled} .checked=${live(shown)} @change=${change}>`;
    }
    if (choices) {
      const options = Object.entries(choices).map(
        ([key, label]) =>
          html`<option value=${key} .selected=${live(key === String(shown))}>${label}</option>`,
      );
      return html`<select id=${id} name=${name ?? id} aria-describedby="${id}-notes" ?disabled=${disabled}
        @change=${change}>${options}</select>`;
    }
    /** @param {{target: HTMLInputElement}} event */
    const keep = ({ target }) => {
      this.#draft = target.value;
    };
    /** @param {KeyboardEvent} event */
    const giveUp = ({ key }) => key === "Escape" && this.revert();
    if (this.#field.long) {
      return html`<textarea id=${id} name=${name ?? id} aria-describedby="${id}-notes" rows="3" spellcheck="false"
        aria-invalid=${Boolean(this.#problem)} ?disabled=${disabled} .value=${live(typed(shown))} @input=${keep}
        @change=${change} @keydown=${giveUp}></textarea>`;
    }
    return html`<input type="text" id=${id} name=${name ?? id} aria-describedby="${id}-notes" autocomplete="off"
      spellcheck="false" aria-invalid=${Boolean(this.#problem)} ?disabled=${disabled} .value=${live(typed(shown))}
      aria-label=${bare ? label : nothing} @input=${keep} @change=${change} @keydown=${giveUp}
      @blur=${() => this.#draft === typed(this.#field.value) && this.#forget()}>`;
  }

  #slider() {
    const { label, min, max, step, log, disabled, value } = this.#field;
    if (min == null || max == null || min === max || typeof value !== "number") return nothing;
    const shown = typeof this.#draft === "number" ? this.#draft : value;
    const share = log ? Math.log(shown / min) / Math.log(max / min) : (shown - min) / (max - min);
    /** @param {number} stop */
    const fromLogStop = (stop) => {
      const rough = Number((min * (max / min) ** (stop / SLIDER_STOPS)).toPrecision(2));
      return Math.max(min, Math.min(max, step === 1 ? Math.round(rough) : rough));
    };
    /** @param {{target: HTMLInputElement}} event */
    const slide = ({ target }) =>
      this.#commit(log ? fromLogStop(target.valueAsNumber) : target.valueAsNumber);
    const stride = step ?? 10 ** Math.floor(Math.log10((max - min) / SLIDER_STOPS));
    const [low, high, by, at] = log ? [0, SLIDER_STOPS, 1, share * SLIDER_STOPS] : [min, max, stride, shown];
    // Several stops of a log slider can round to one value; putting its thumb back would trap the arrow keys.
    return html`<input type="range" aria-label="${label}, slider" aria-valuetext=${typed(shown)} min=${low} max=${high}
      step=${by} style="--filled: ${100 * share}%" ?disabled=${disabled} .value=${log ? String(at) : live(String(at))}
      @input=${slide}>`;
  }
}
customElements.define("ui-field", FieldElement);

/** @param {Field} spec */
export const field = (spec) => html`<ui-field .field=${spec}></ui-field>`;

/**
 * @param {string} label @param {() => unknown} onClick
 * @param {{icon?: import("../views/text.js").IconName, primary?: boolean, disabled?: boolean, pressed?: boolean, once?: boolean}} [options]
 *   With `pressed`, it is a toggle. With `once`, a double click is one click.
 */
export function button(label, onClick, { icon: name, primary, disabled, pressed, once } = {}) {
  return html`<button type="button" class=${primary ? "primary" : ""} ?disabled=${disabled}
    ?data-once=${once} ?data-ignores-fields=${name === "pause"} ?data-resets=${name === "reset"}
    aria-pressed=${pressed ?? nothing} @click=${() => onClick()}>${name ? icon(name) : nothing}${label}</button>`;
}

/**
 * A button that acts for as long as a mouse, a finger, Space or Enter holds it down.
 * A finger may slide from one to another.
 * @param {unknown} content @param {(held: boolean, event: Event) => unknown} onHold
 * @param {{label?: string, pressed?: boolean, tabStop?: boolean}} [options]
 */
export function holdButton(content, onHold, { label, pressed, tabStop = true } = {}) {
  /** @param {Event} event */
  const letGo = (event) => onHold(false, event);
  /** A touch stays with the element where it began, unless that lets it go. @param {PointerEvent} event */
  const hold = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.hasPointerCapture(event.pointerId)) target.releasePointerCapture(event.pointerId);
    if (event.buttons === 1) onHold(true, event);
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    onHold(event.type === "keydown", event);
  };
  /** A screen reader sends a click alone, with no detail. @param {MouseEvent} event */
  const tap = (event) => {
    if (event.detail === 0) for (const held of [true, false]) onHold(held, event);
  };
  return html`<button type="button" class="hold" aria-label=${label ?? nothing} aria-pressed=${pressed ?? nothing}
    tabindex=${tabStop ? nothing : -1} @pointerdown=${hold} @pointerenter=${hold}
    @pointerup=${letGo} @pointerleave=${letGo} @blur=${letGo} @keydown=${key} @keyup=${key} @click=${tap}
    @touchstart=${keepDrag} @touchmove=${keepDrag}
    @contextmenu=${(/** @type {Event} */ event) => event.preventDefault()}>${content}</button>`;
}

/**
 * One of a few, side by side. A click on the chosen one does nothing. The items of a list are their own labels.
 * @param {string} label @param {Record<string, string> | (string | number)[]} choices
 * @param {string} value @param {(value: string) => unknown} onChange
 */
export function choice(label, choices, value, onChange) {
  const entries = Array.isArray(choices)
    ? choices.map((one) => [`${one}`, `${one}`])
    : Object.entries(choices);
  const buttons = entries.map(([key, text]) =>
    button(text, () => key === value || onChange(key), { pressed: key === value }),
  );
  return html`<div class="segments" role="group" aria-label=${label}>${buttons}</div>`;
}

/**
 * Sections under a row of tabs, which styles/widget.css shows only where the sections do not fit together.
 * @param {Record<string, unknown>} sections One that is `nothing` is left out. @param {string} open @param {(name: string) => unknown} onOpen
 */
export function tabs(sections, open, onOpen) {
  const names = Object.keys(sections).filter((name) => sections[name] !== nothing);
  const current = names.includes(open) ? open : names[0];
  /** @param {string} name */
  const tab = (name) =>
    html`<button type="button" class=${name === "Settings" ? "optional" : ""} aria-expanded=${name === current} @click=${() => onOpen(name)}>${name}</button>`;
  /** @param {string} name */
  const section = (name) =>
    html`<div class="tab-panel stack ${name === "Settings" ? "optional" : ""}" role="group" aria-label=${name} tabindex="0" ?data-open=${name === current}>${sections[name]}</div>`;
  return html`<div class="tabs"><div class="tab-list" ?hidden=${names.length < 2}>${names.map(tab)}</div>${names.map(section)}</div>`;
}

/**
 * @typedef {object} Setting As `described` in evolarium.browser.engine.forms gives it.
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {string} unit
 * @property {any} value
 * @property {any} default
 * @property {number | null} low
 * @property {number | null} high
 * @property {"bool" | "int" | "float" | "choice" | "ints" | "points" | "links"} type
 * @property {(string | number)[]} choices
 * @property {string[]} choice_labels Empty if the choices are their own labels.
 * @property {boolean} live Whether it may change in a run that has begun.
 * @property {boolean} used Whether it has an effect, given the other settings.
 */

/** @param {Pick<Setting, "choices" | "choice_labels">} setting */
const labelled = ({ choices, choice_labels: labels }) =>
  Object.fromEntries(choices.map((one, place) => [one, labels?.[place] ?? String(one).replaceAll("_", " ")]));

/** @param {Pick<Setting, "type">} setting */
export const holdsPairs = ({ type }) => type === "points" || type === "links";

/** A range of this ratio or more gets a slider that moves by ratios. */
const LOG_RATIO = 200;

/**
 * A field for each setting that is in use. Once a run has `begun`, only live settings can be changed.
 * @param {Setting[]} settings @param {(key: string, value: unknown) => unknown} onChange @param {{begun?: boolean}} [options]
 */
export function settingsForm(settings, onChange, { begun = false } = {}) {
  /** @param {Setting} setting */
  const fieldOf = ({ key, label, help, unit, value, low, high, type, live, default: initial, ...menu }) =>
    field({
      name: key,
      label,
      help,
      unit,
      value,
      initial,
      min: low ?? undefined,
      max: high ?? undefined,
      step: type === "int" ? 1 : undefined,
      log: Boolean(low && high && low > 0 && high / low >= LOG_RATIO),
      choices: type === "choice" ? labelled(menu) : undefined,
      long: holdsPairs({ type }),
      disabled: begun && !live,
      onChange: (entry) => onChange(key, entry),
    });
  const inUse = settings.filter(({ used }) => used);
  return html`<div class="fields">${repeat(inUse, ({ key }) => key, fieldOf)}</div>`;
}
