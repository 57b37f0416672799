/** Shows the one widget that the address names, and tells the page round the frame how tall it is. */
import { html, render } from "lit-html";
import { parameters, setParameter } from "../kit/address.js";
import { attributeName } from "../kit/inputs.js";
import { define } from "../kit/loader.js";
import { isFrame } from "../runtime/python.js";
import { readTab, writeTab } from "../runtime/storage/tab.js";
import { setTheme } from "../views/theme.js";

const ID = "figure";

/** A reload of the page round a frame gives the frame its first address again, so the tab keeps the reader's edits. */
function keepEdits() {
  /** @param {boolean} isEdit */
  const entries = (isEdit) => [...parameters].filter(([name]) => name.startsWith(`${ID}.`) === isEdit);
  const key = `frame/${new URLSearchParams(entries(false))}${location.hash}`;
  for (const [name, text] of readTab(key) ?? []) setParameter(name, text);
  addEventListener("pagehide", () => writeTab(key, entries(true)));
}

export default class Embed extends HTMLElement {
  async connectedCallback() {
    // While the figure loads, the frame keeps the height of its snippet, so that the page round it does not move.
    const tellHeight = () => {
      const evolariumHeight = Math.ceil(document.body.getBoundingClientRect().height);
      if (this.querySelector('.notice, .widget:not([data-state="loading"])'))
        parent.postMessage({ evolariumHeight }, "*");
    };
    new ResizeObserver(tellHeight).observe(document.body);
    if (isFrame) keepEdits();

    const theme = parameters.get("theme");
    if (theme === "light" || theme === "dark") setTheme(theme);
    const tag = parameters.get("widget") ?? "evo-run";
    const kind = await define(tag).catch(() => undefined);
    if (!kind?.inputs) {
      render(html`<p class="notice" role="alert">No figure called “${tag}” could be loaded.</p>`, this);
      return;
    }
    // Only declared inputs pass, so an address cannot set an event handler or a style.
    const widget = Object.assign(document.createElement(tag), { id: ID });
    for (const name of Object.keys(kind.inputs).map(attributeName)) {
      const text = parameters.get(name) ?? new URLSearchParams(location.hash.slice(1)).get(name);
      if (text !== null) widget.setAttribute(name, text);
    }
    this.replaceChildren(widget);
  }
}
