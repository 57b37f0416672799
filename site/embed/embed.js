/** Shows the one widget that the address names, and tells the page round the frame how tall it is. */
import { html, render } from "lit-html";
import { attributeName } from "../kit/inputs.js";
import { define } from "../kit/loader.js";
import { setTheme } from "../views/theme.js";

export default class Embed extends HTMLElement {
  async connectedCallback() {
    new ResizeObserver(() => {
      parent.postMessage({ evolariumHeight: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
    }).observe(document.body);

    const address = new URLSearchParams(location.search);
    const theme = address.get("theme");
    if (theme === "light" || theme === "dark") setTheme(theme);
    const tag = address.get("widget") ?? "evo-run";
    const kind = await define(tag).catch(() => undefined);
    if (!kind?.inputs) {
      render(html`<p class="notice" role="alert">No figure called “${tag}” could be loaded.</p>`, this);
      return;
    }
    // Only declared inputs pass, so an address cannot set an event handler or a style.
    const widget = document.createElement(tag);
    for (const name of [...Object.keys(kind.inputs).map(attributeName), "hide-controls"]) {
      const text = address.get(name);
      if (text !== null) widget.setAttribute(name, text);
    }
    this.replaceChildren(widget);
  }
}
