/** <evo-walker-brain>: the shipped champion beside its network, firing. */

import { html, player, Widget } from "../../kit/index.js";
import { fetchShowcase } from "../../runtime/showcase.js";
import { liveBrain } from "../../views/network.js";

export default class extends Widget {
  static heading = "From senses to muscles";
  static sources = ["worlds.walker.senses.sense", "brains.network.forward"];

  async compute() {
    return (await this.call("chapters.walker.study", { showcase: await fetchShowcase("walker") })).replay;
  }

  view() {
    const { brain, onFrame } = liveBrain(this, this.result, { label: "The champion's brain", height: 350 });
    return html`<div class="columns">
      ${player("walker", this.result, { label: "The champion, walking", aspect: 1.4, onFrame })}
      <div class="stack">${brain}</div>
    </div>`;
  }
}
