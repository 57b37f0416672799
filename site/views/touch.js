/** Settles whether a finger's drag belongs to an element or to the page. */

const DECIDING_PIXELS = 8;
/** @type {{x: number, y: number, kept?: boolean}} */
let drag = { x: 0, y: 0 };

/**
 * The listener for both `touchstart` and `touchmove` on an element whose `touch-action` is `none` or `pan-y`.
 * That style alone holds the page still, but Chromium goes on to a fling that nobody sees, and spends the next tap on stopping it.
 * @param {TouchEvent} event
 */
export function keepDrag(event) {
  const { clientX: x, clientY: y } = event.changedTouches[0];
  if (event.type === "touchstart") drag = { x, y };
  const [across, along] = [Math.abs(x - drag.x), Math.abs(y - drag.y)];
  if (drag.kept === undefined && Math.hypot(across, along) >= DECIDING_PIXELS) {
    const { touchAction } = getComputedStyle(/** @type {Element} */ (event.currentTarget));
    drag.kept = touchAction === "none" || (touchAction === "pan-y" && across > along);
  }
  if (drag.kept && event.cancelable) event.preventDefault();
}
