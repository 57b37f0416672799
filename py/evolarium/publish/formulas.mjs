// Reads formulas as JSON and prints their MathML. The argument is the address of Temml's module.
import { json } from "node:stream/consumers";

const { default: temml } = await import(process.argv[2]);

const results = (await json(process.stdin)).map(({ tex, block }) => {
  try {
    return { mathml: temml.renderToString(tex, { displayMode: block, throwOnError: true }) };
  } catch (error) {
    return { error: error.message.trim() };
  }
});
console.log(JSON.stringify(results));
