// Reads formulas as JSON and prints their MathML. The argument is the address of Temml's module.
import { json } from "node:stream/consumers";

const { default: temml } = await import(process.argv[2]);

const results = (await json(process.stdin)).map(({ tex, block }) => {
  try {
    const mathml = temml.renderToString(tex, { displayMode: block, throwOnError: true });
    // A reader's maths font may make a block too wide, and then keys have to be able to scroll it.
    return { mathml: block ? mathml.replace("<math", '<math tabindex="0"') : mathml };
  } catch (error) {
    return { error: error.message.trim() };
  }
});
console.log(JSON.stringify(results));
