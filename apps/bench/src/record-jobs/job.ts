import { CollectionComposer, defineJob, type Job } from "@spillway/core";
import { fileDeadLetters, formatOfName, jsonLinesSink, readRecords } from "@spillway/file";
import { jobFiles, priceOrder, priceRow } from "./work.ts";

const { input, outputs, failures } = jobFiles();
const price = formatOfName(input) === "csv" ? (priceRow as (row: unknown) => unknown) : priceOrder;

const job: Job = defineJob({
  name: "orders",
  source: readRecords(input),
  pipeline: CollectionComposer.create<unknown>().map("Price", price),
  outputs: jsonLinesSink(outputs),
  deadLetters: fileDeadLetters(failures),
});

export default job;
