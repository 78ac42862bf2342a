import { createReadStream } from "node:fs";
import { parse } from "csv-parse";
import { ByHand } from "./by-hand.ts";
import { jobFiles, priceRow } from "./work.ts";

const job = new ByHand(priceRow);
for await (const row of createReadStream(jobFiles().input).pipe(parse({ columns: true, bom: true }))) {
  if (!job.take(row)) await job.drained();
}
await job.close();
