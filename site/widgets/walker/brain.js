/** <evo-walker-brain>: the shipped champion beside its network, firing. */
import { fetchShowcase } from "../../runtime/showcase.js";
import { firing, NETWORK_LEGEND } from "../../views/network.js";
import { html, legend, player, Widget } from "../kit/index.js";

export default class extends Widget {
  static heading = "From senses to muscles";
  static sources = ["worlds.walker.senses.sense", "brains.network.think"];

  #frame = 0;

  async compute() {
    const studies = await this.call("walker.studies", { showcase: await fetchShowcase("walker") });
    return Object.values(studies).at(-1).replay;
  }

  view() {
    /** @param {number} frame */
    const onFrame = (frame) => {
      this.#frame = frame;
      this.update();
    };
    return html`<div class="columns">
      ${player("walker", this.result, { label: "The champion, walking", aspect: 1.4, onFrame })}
      <div class="stack">
        ${firing(this.result, this.#frame, { label: "The champion's brain", height: 350 })} ${legend(NETWORK_LEGEND)}
      </div>
    </div>`;
  }
}
