/** The code that a run needs beside what is built in, and the sandbox that it runs in. */

import { InputError, PythonStopped } from "../python.js";

/**
 * @typedef {object} CodeFile
 * @property {"world" | "formula" | "operators"} kind
 * @property {string} name
 * @property {string} text
 * @property {string} [world] The built-in one that a formula is for.
 * @property {string} [from] "a link" or "a file", if it was not typed here.
 * @property {string} [recipe] What else the editor started the run from, so that it can find the run again.
 */

/** Any failure while a person's code runs, as its fault. The code can break Python itself. @param {any} error */
export function faultOf(error) {
  const isWorded = error instanceof InputError || error instanceof PythonStopped;
  const cause = isWorded ? error.message : `${error.message}`.trim().split("\n").at(-1);
  return /** @type {import("../python.js").Fault} */ (error.fault ?? { file: "", line: null, cause });
}

/** Nothing runs before `run`. It fires "change" when it starts or stops, and whenever its sandbox does. */
export class OwnCode extends EventTarget {
  /** @type {import("../sandbox.js").Sandbox | undefined} */
  sandbox;
  isStarting = false;
  #isLoaded = false;
  #announce = () => this.dispatchEvent(new Event("change"));

  /** @param {CodeFile[]} files */
  constructor(files) {
    super();
    this.files = files;
  }

  /** The sandbox, for as long as the code is at work in it. */
  get python() {
    return this.#isLoaded && !this.sandbox?.failure ? this.sandbox : undefined;
  }

  /** Only for when the person has asked. @param {OwnCode} [earlier] It gives up its sandbox, which saves starting one. */
  async run(earlier = this) {
    [this.isStarting, this.#isLoaded] = [true, false];
    this.#announce();
    try {
      const { Sandbox } = await import("../sandbox.js").catch(() => {
        throw new PythonStopped("The sandbox did not load. Check the connection and reload the page.");
      });
      const spare = earlier.#release();
      const sandbox = spare && !spare.failure ? spare : new Sandbox();
      [this.sandbox, sandbox.printed] = [sandbox, ""];
      for (const type of ["change", "stopped"]) sandbox.addEventListener(type, this.#announce);
      this.#announce();
      await sandbox.call("own.code.load", { files: this.files });
      this.#isLoaded = true;
      return sandbox;
    } finally {
      this.isStarting = false;
      this.#announce();
    }
  }

  /** It works even in an endless loop. The run stays open, as it was after its last generation. */
  stop() {
    return this.sandbox?.stop();
  }

  #release() {
    const { sandbox } = this;
    for (const type of ["change", "stopped"]) sandbox?.removeEventListener(type, this.#announce);
    this.sandbox = undefined;
    return sandbox;
  }
}
