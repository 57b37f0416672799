/** What every page runs: the theme switch, the table of contents, and the widget loader. */
import { html, render } from "lit-html";
import { isDark, setTheme, theme } from "../views/theme.js";
import { loadWidgets } from "./loader.js";
import { keepsPlace } from "./navigation.js";

/** @param {Element} button */
function switchesTheme(button) {
  const show = () => button.setAttribute("aria-pressed", String(isDark()));
  theme.addEventListener("change", show);
  show();
  button.addEventListener("click", () => {
    const name = isDark() ? "light" : "dark";
    setTheme(name);
    try {
      localStorage.setItem("evolarium-theme", name);
    } catch {
      // Storage is blocked or full: the choice lasts for this page.
    }
  });
}

/** @param {Element} nav */
function listsHeadings(nav) {
  const items = [...document.querySelectorAll(".chapter > h2[id]")].map(
    ({ id, textContent }) => html`<li><a href="#${id}">${textContent}</a></li>`,
  );
  nav.ariaLabel = "Contents";
  render(html`<ol>${items}</ol>`, /** @type {HTMLElement} */ (nav));
}

document.querySelectorAll("button.theme").forEach(switchesTheme);
document.querySelectorAll("nav.toc").forEach(listsHeadings);
document.querySelectorAll(".chapter").forEach(keepsPlace);
loadWidgets();
