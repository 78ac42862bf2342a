/** A module that prices orders. `price` is the body of its last step, which gets `order`. */
export function pricing(price: string, preamble = ""): string {
  return `import { CollectionComposer } from "@spillway/core";
${preamble}
export default CollectionComposer.create()
  .map("Parse", (line) => JSON.parse(line))
  .filter("Paid", (order) => order.paid !== false)
  .map("Price", ${price.includes("await") ? "async " : ""}(order) => { ${price} });
`;
}

export const FIXED: string = pricing("return { id: order.id };");
/** Fails on an order in yen. */
export const BROKEN: string = pricing(
  'if (order.yen) throw new RangeError("No rate"); return { id: order.id };',
);
export const ORDERS = '{"id":1}\n{"id":2,"yen":true}\n{"id":3,"paid":false}\n{"id":4\n{"id":5,"yen":true}\n';

/** Says `held` at the first order, and goes on only once the process has been interrupted. */
export const HELD_UNTIL_INTERRUPTED: string = pricing(
  'console.log("held"); await interrupted; return { id: order.id };',
  `setInterval(() => {}, 1000);
const interrupted = new Promise((go) => { process.once("SIGINT", go); process.once("SIGTERM", go); });`,
);

/** A job's module around `pipeline.js`. Each of `parts` replaces the usual one. */
export function jobModule(parts = ""): string {
  return `import { defineJob } from "@spillway/core";
import { fileDeadLetters, jsonLinesSink, readLines, readRecords } from "@spillway/file";
import pipeline from "./pipeline.js";
export default defineJob({
  name: "orders",
  source: readLines("orders.jsonl"),
  pipeline,
  outputs: jsonLinesSink("priced.jsonl"),
  deadLetters: fileDeadLetters("dead.jsonl"),
  ${parts}
});
`;
}

/** So many good orders, with the ids 0, 1, 2 and so on. */
export function manyOrders(count: number): string {
  return Array.from({ length: count }, (_, id) => `{"id":${id}}\n`).join("");
}
