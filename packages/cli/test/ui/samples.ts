import { failure, withBytes } from "../queues.ts";

export const unpriced = (number: number) => failure(number, withBytes(String(number)));
const unshipped = (number: number) =>
  failure(number, { pipelineStep: "Ship", exceptionType: "TypeError", exceptionMessage: "No address" });

export const FIVE = [unpriced(1), unpriced(2), unpriced(3), unshipped(40), unshipped(41)];

export const numbered = (count: number) => Array.from({ length: count }, (_, n) => unpriced(n));

export const WITH_PIPELINE = ["--pipeline", "pipeline.ts", "--output", "out.jsonl"];

/** A module whose step "Price" is this function. */
export const pipeline = (price: string) => `
  import { CollectionComposer } from "@spillway/core";
  export default CollectionComposer.create().withEncodedElements().map("Price", ${price});`;
