import type { Refusal, Sink } from "@spillway/core";
import { type EncodedOutput, encodeOutputs, type OutputStream } from "../output-fields.ts";

/** Stands for an output stream in a commit. It only encodes and refuses: the script that acknowledges also writes. */
export class StreamOutputs<Out> implements Sink<Out> {
  readonly name: string;
  readonly #toFields: OutputStream<Out>["toFields"];
  #encoded: readonly EncodedOutput[] = [];

  constructor(key: string, { toFields }: OutputStream<Out>) {
    this.name = `redis:${key}`;
    this.#toFields = toFields;
  }

  async write(outputs: readonly Out[]): Promise<Refusal[]> {
    const { encoded, refusals } = encodeOutputs(outputs, this.#toFields);
    this.#encoded = encoded;
    return refusals;
  }

  /** The outputs that the last write took, once. */
  take(): readonly EncodedOutput[] {
    const encoded = this.#encoded;
    this.#encoded = [];
    return encoded;
  }
}
