import type { Failure } from "@spillway/core";
import { MAX_WRITE_BYTES, MAX_BATCH_ITEMS } from "../client/batches.ts";
import type { Argument } from "../client/client.ts";
import {
  letterArguments,
  letterEncoder,
  letterWithoutOrigin,
  type StoredLetter,
} from "../dead-letters/letters.ts";
import { type EncodedOutput, OutputArguments, outputSize } from "../output-fields.ts";
import { type Delivery, SOURCE } from "./delivery.ts";
import { isAbridged } from "./records.ts";

/** What one run of the commit script writes: entries of one stream and owner, each followed by its results. */
export class CommitBatch {
  readonly deliveries: Delivery[] = [];
  readonly #outputArgs = new OutputArguments();
  readonly #encode = letterEncoder();
  readonly #letters: StoredLetter[] = [];
  /** Each written output's entry and width. */
  readonly #outputPlan: number[] = [];
  /** The entry of each output, written or not, and of each dead letter. */
  readonly #outputEntries: number[] = [];
  readonly #letterEntries: number[] = [];
  /** About how many it writes. */
  bytes = 0;

  hasRoomFor({ stream, owner }: Delivery): boolean {
    const first = this.deliveries[0];
    if (!first) return true;
    const items = Math.max(this.deliveries.length, this.#outputEntries.length, this.#letterEntries.length);
    return (
      first.stream === stream &&
      first.owner === owner &&
      items < MAX_BATCH_ITEMS &&
      this.bytes < MAX_WRITE_BYTES
    );
  }

  /** Adds an output of the last entry. One that does not go to a stream is only counted. */
  addOutput(output: EncodedOutput | undefined): void {
    this.#outputEntries.push(this.deliveries.length);
    if (output === undefined) return;
    this.#outputPlan.push(this.deliveries.length, this.#outputArgs.add(output));
    this.bytes += outputSize(output);
  }

  /** Adds a dead letter of the last entry. */
  addFailure(failure: Failure): void {
    const entry = this.deliveries.length;
    const isCopied = this.deliveries[0]!.stream === SOURCE && isAbridged(failure);
    const letter = isCopied ? letterWithoutOrigin(failure) : this.#encode(failure);
    this.#letterEntries.push(isCopied ? -entry : entry);
    this.#letters.push(letter);
    this.bytes += letter.size;
  }

  /** The script's arguments. `token` tells a repeat of this commit from the next one. */
  arguments(token: number, mustBeActive: boolean): Argument[] {
    const { stream, owner } = this.deliveries[0]!;
    const plan = JSON.stringify([
      this.deliveries.map(({ id }) => id),
      this.#outputPlan,
      this.#letterEntries,
      mustBeActive,
    ]);
    return ([stream, owner, token, plan] as Argument[]).concat(
      letterArguments(this.#letters),
      this.#outputArgs.all,
    );
  }

  /** What was committed, given the entries that the script found lost. */
  count(lost: ReadonlySet<number>): { elements: number; outputs: number; failures: number } {
    const kept = (entries: number[]): number =>
      lost.size === 0 ? entries.length : entries.filter((entry) => !lost.has(Math.abs(entry))).length;
    return {
      elements: this.deliveries.length - lost.size,
      outputs: kept(this.#outputEntries),
      failures: kept(this.#letterEntries),
    };
  }
}

/** Starts an entry in the last batch, or in a new one, and gives the batch that its results belong in. */
export function addEntry(batches: CommitBatch[], delivery: Delivery): CommitBatch {
  if (!batches.at(-1)?.hasRoomFor(delivery)) batches.push(new CommitBatch());
  const batch = batches.at(-1)!;
  batch.deliveries.push(delivery);
  return batch;
}
