import { createReadStream } from "node:fs";
import Papa from "papaparse";
import { ByHand } from "./by-hand.ts";
import { jobFiles, priceRow } from "./work.ts";

const job = new ByHand(priceRow);
// Without an encoding, it would break a character that is split between two chunks.
const input = createReadStream(jobFiles().input, "utf8");
await new Promise((complete, error) => {
  Papa.parse<Record<string, string>>(input, {
    header: true,
    skipEmptyLines: true,
    // Its quickest way: a chunk of rows at a time.
    chunk({ data }) {
      for (const row of data) job.take(row);
      input.pause();
      job.drained().then(() => input.resume(), error);
    },
    complete,
    error,
  });
});
await job.close();
