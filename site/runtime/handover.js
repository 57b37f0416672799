/** A frame in another site has storage of its own, so it hands a run of a person's own code to the Lab by message. */

import { InputError } from "./python.js";

/** @typedef {[File, import("./engine/own-code.js").CodeFile[]]} Handed A run's file, and its code. */

/** What the Lab's address has in place of a link to such a run. */
export const OWN_RUN = "#own";
const REQUEST = "evolarium: hand over the run";
const WAIT_MS = 30_000;

/** @param {Window} tab The Lab, just opened. @param {() => Promise<Handed>} make */
export function offerRun(tab, make) {
  /** @param {MessageEvent} event */
  const answer = async (event) => {
    if (event.source !== tab || event.origin !== origin || event.data !== REQUEST) return;
    removeEventListener("message", answer);
    event.ports[0].postMessage(await make());
  };
  addEventListener("message", answer);
}

/** From the frame that opened this tab. @returns {Promise<Handed>} */
export function receiveRun() {
  return new Promise((resolve, reject) => {
    const refusal = new InputError(
      "the editor did not hand over its run. Press Save the run there, and import that file",
    );
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    window.opener?.postMessage(REQUEST, origin, [port2]);
    setTimeout(() => reject(refusal), window.opener ? WAIT_MS : 0);
  });
}
