/**
 * Two rules for every button on a page, however it was made.
 *
 * 1. A button acts on what the fields show. Its click waits until the fields of its widget or dialog have been
 *    accepted, and is dropped if one is refused. A button with `data-resets` drops the refused entry instead.
 * 2. A double click on a button with `data-once` is one click.
 */

/** @typedef {import("./controls.js").FieldElement} FieldElement */

const SCOPE = "dialog, .widget, evo-lab-page";
/** Buttons that stop, close or only change the view. A refused value must not block them. */
const IGNORES_FIELDS =
  "[data-ignores-fields], .hold, :is(ui-field, ui-player, nav, header, .segments, .tab-list, .notice) *";
/** Safari on a phone does not count taps, so two that are this close make a double click. */
const DOUBLE_TAP = { ms: 400, pixels: 16 };

/** @type {WeakSet<HTMLButtonElement>} */
const waiting = new WeakSet();
/** @type {MouseEvent | undefined} The latest click, if its button has `data-once`. */
let firstClick;
let isTouch = false;
/** @type {HTMLButtonElement | null} */
let pressedWhileDisabled = null;

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/** @param {HTMLButtonElement} button */
function unsettledFields(button) {
  const fields = /** @type {FieldElement[]} */ ([
    ...(button.closest(SCOPE)?.querySelectorAll("ui-field") ?? []),
  ]);
  return fields.filter((field) => field.isUnsettled);
}

/** The text box that is being typed in, if it belongs with a button. @param {HTMLButtonElement} button */
function boxInUse(button) {
  const box = document.activeElement;
  return box instanceof HTMLInputElement && unsettledFields(button).some((field) => field.contains(box))
    ? box
    : null;
}

/** @param {MouseEvent} event */
function isSecondClick({ detail, timeStamp, screenX, screenY }) {
  if (!firstClick) return false;
  const distance = Math.hypot(screenX - firstClick.screenX, screenY - firstClick.screenY);
  const isClose = timeStamp - firstClick.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
  return detail > 1 || (isTouch && isClose);
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {HTMLButtonElement} button @param {FieldElement[]} fields */
async function clickOnceAccepted(button, fields) {
  waiting.add(button);
  const accepted = await Promise.all(fields.map((field) => field.settle()));
  // The render that the new values cause gives the button its new handler.
  await new Promise((rendered) => setTimeout(rendered));
  waiting.delete(button);
  const refused = fields.filter((_, place) => !accepted[place]);
  if (button.hasAttribute("data-resets")) for (const field of refused.splice(0)) field.revert();
  if (refused.length) refused[0].focus();
  else if (button.isConnected) button.click();
}

/** Returns whether the click has to wait. @param {HTMLButtonElement} button */
function press(button) {
  const box = boxInUse(button);
  box?.blur();
  if (box) button.focus({ preventScroll: true });
  const fields = button.matches(IGNORES_FIELDS) ? [] : unsettledFields(button);
  if (fields.length) clickOnceAccepted(button, fields);
  return fields.length > 0;
}

// Leaving the box now could move the button from under the pointer before it is let go.
addEventListener(
  "mousedown",
  (event) => {
    const button = buttonOf(event);
    if (button && boxInUse(button)) event.preventDefault();
  },
  true,
);

// A disabled button gets no click, but the typed value may be what enables it.
addEventListener(
  "pointerdown",
  (event) => {
    const button = buttonOf(event);
    isTouch = event.pointerType === "touch";
    pressedWhileDisabled = button?.disabled && !event.button && boxInUse(button) ? button : null;
  },
  true,
);

addEventListener(
  "pointerup",
  (event) => {
    const button = buttonOf(event);
    if (!button || button !== pressedWhileDisabled) return;
    boxInUse(button)?.blur();
    clickOnceAccepted(button, unsettledFields(button));
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    const button = buttonOf(event);
    // A key or a script makes a click with no detail. The second click may land on whatever has moved there.
    if (event.detail) {
      if (isSecondClick(event)) return drop(event);
      firstClick = button?.hasAttribute("data-once") ? event : undefined;
    }
    if (button && (waiting.has(button) || press(button))) drop(event);
  },
  true,
);
