// A job that keeps its outputs and its dead letters in the fake BigQuery. Its files are in the working directory.
import { BigQuery } from "@google-cloud/bigquery";
import { managedwriter } from "@google-cloud/bigquery-storage";
import { credentials } from "@grpc/grpc-js";
import { bigQueryDeadLetters, bigQuerySink } from "@spillway/bigquery";
import { CollectionComposer, defineJob } from "@spillway/core";
import { fileDeadLetters, readRecords } from "@spillway/file";
import { PassThroughClient } from "google-auth-library";

const ports = JSON.parse(process.env.PORTS);
const identity = { projectId: "acme", authClient: new PassThroughClient() };
const shop = new BigQuery({ ...identity, apiEndpoint: `http://127.0.0.1:${ports.rest}` }).dataset("shop");
const writer = new managedwriter.WriterClient({
  ...identity,
  apiEndpoint: "127.0.0.1",
  port: ports.write,
  sslCreds: credentials.createInsecure(),
  "grpc.enable_http_proxy": 0,
});

export default defineJob({
  name: "numbers",
  source: readRecords("numbers.jsonl"),
  pipeline: CollectionComposer.create().map("Check", ({ n }) => {
    if (n > Number(process.env.LARGEST)) throw new RangeError("Too large");
    return { n };
  }),
  outputs: bigQuerySink({ table: shop.table("t"), writer }),
  deadLetters: bigQueryDeadLetters({
    table: shop.table("failures"),
    writer,
    ledger: fileDeadLetters("numbers.ledger"),
  }),
  close: () => writer.getClient().close(),
});
