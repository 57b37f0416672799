/** In a chapter, a link, Back or a reload keeps the reader's edits and place. */
import { readTab, writeTab } from "../runtime/storage/tab.js";
import { clearParameters, setParameter, writeAddress } from "./address.js";

/** An exercise's link, such as `?race.seed=2#race`, changes its own figure and no other. @param {HTMLAnchorElement} link */
function setExercise({ search, hash }) {
  const figure = /** @type {import("./widget.js").Widget} */ (document.getElementById(hash.slice(1)));
  clearParameters(figure.id);
  for (const [name, text] of new URLSearchParams(search)) setParameter(name, text);
  writeAddress();
  figure.readAddress?.();
  location.assign(hash);
}

/** @param {MouseEvent} event */
async function follow(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const fields = /** @type {import("./controls.js").FieldElement[]} */ ([
    ...document.querySelectorAll("ui-field"),
  ]);
  const [isExercise, typed] = [
    link.matches('[href^="?"][href*="#"]'),
    fields.filter((field) => field.isUnsettled),
  ];
  if (isExercise || typed.length) {
    event.preventDefault();
    await Promise.all(typed.map((field) => field.settle()));
  }
  if (isExercise) return setExercise(link);
  writeAddress();
  if (typed.length) location.assign(link.href);
}

/** @param {Element} chapter */
export function keepsPlace(chapter) {
  addEventListener("click", follow);
  // Back within the page only scrolls. The figures stay as they are, and so the address has to.
  addEventListener("popstate", writeAddress);

  // A browser finds the reader's place again if each figure takes the room that it had when they left.
  const key = () => `heights/${location.pathname}/${innerWidth}`;
  // It is a style sheet, since a figure's attribute `style` may be one of its inputs.
  const sheet = document.head.appendChild(document.createElement("style"));
  sheet.textContent = readTab(key()) ?? "";
  /** @param {Element} figure */
  const rule = (figure) =>
    `${figure.id ? `#${figure.id}` : `${figure.localName}:not([id])`} { --loaded-height: ${figure.getBoundingClientRect().height}px }`;
  addEventListener("pagehide", () =>
    writeTab(key(), [...chapter.querySelectorAll(".widget")].map(rule).join("")),
  );
}
