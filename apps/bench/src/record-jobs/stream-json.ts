import { once } from "node:events";
import { createReadStream } from "node:fs";
import { streamArray } from "stream-json/streamers/stream-array.js";
import { ByHand } from "./by-hand.ts";
import { jobFiles, priceOrder } from "./work.ts";

const job = new ByHand(priceOrder);
// Whole values only, as its guide to performance advises.
const elements = createReadStream(jobFiles().input).pipe(
  streamArray.withParserAsStream({ streamValues: false }),
);
elements.on("data", ({ value }: { value: unknown }) => {
  if (job.take(value)) return;
  elements.pause();
  void job.drained().then(() => elements.resume());
});
await once(elements, "end");
await job.close();
