/** The command that does what a figure does. */

import { html } from "../../../kit/index.js";

/** A line may break between words, and never after an option's dashes. @param {string} command */
export const commandLine = (command) =>
  html`<pre class="command" tabindex="0"><code>${command.split(" ").map((word, n) => html`${n ? " " : ""}<span>${word}</span>`)}</code></pre>`;
