import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { BUFFER, ByHand } from "./by-hand.ts";
import { jobFiles, priceOrder } from "./work.ts";

const job = new ByHand((line: string) => priceOrder(JSON.parse(line)));
// The loop from Node's documentation, with larger buffers.
for await (const line of createInterface({
  input: createReadStream(jobFiles().input, BUFFER),
  crlfDelay: Infinity,
})) {
  if (!job.take(line)) await job.drained();
}
await job.close();
