import { type Coder, type ContextValues, Failure, type ReplayFrom } from "@spillway/core";
import { type Session, type SessionRecord } from "@spillway/core/adapter";
import { DELIVERY_STEP, replayRecord, restartOf } from "@spillway/core/internal";
import { MAX_BATCH_BYTES } from "../client/batches.ts";
import type { StoredOrigins } from "../dead-letters/letters.ts";
import type { Part } from "../entry-parts.ts";
import { RawEntry, type StreamEntry, streamEntryCoder } from "../stream-entry.ts";
import { type Delivery, SOURCE } from "./delivery.ts";

/** What the engine runs for a delivery. */
export interface EntryRecord extends SessionRecord {
  readonly delivery: Delivery;
  /** The step that a requeued failure resumes at, unless it starts at its origin. */
  readonly resumesAt?: string | undefined;
}

/** Requeued failures that this consumer's pipeline cannot run. */
export interface Unrunnable {
  readonly delivery: Delivery;
  readonly failures: readonly Failure[];
  readonly reason: string;
}

/** An entry of the replay stream. */
interface Requeued {
  readonly from: ReplayFrom | undefined;
  readonly failures: Failure[];
  /** The key of each failure's shared origin, or `""`. */
  readonly originKeys: readonly string[];
}

/** A stream and its group, as every failure's context names them. */
interface Place {
  readonly stream: string;
  readonly group: string;
}

/** A class, so that only a failure pays for the context. */
class SourceRecord implements EntryRecord {
  readonly delivery: Delivery;
  readonly value: RawEntry;
  readonly #place: Place;

  constructor(delivery: Delivery, fields: readonly Part[], place: Place) {
    this.delivery = delivery;
    this.value = new RawEntry(delivery.id, fields);
    this.#place = place;
  }

  get coder(): Coder<StreamEntry> {
    return streamEntryCoder;
  }

  get bytes(): Uint8Array {
    return streamEntryCoder.encode(this.value);
  }

  get context(): ContextValues {
    return { stream: this.#place.stream, group: this.#place.group, entryId: this.delivery.id };
  }
}

/** Turns deliveries into the engine's records. */
export class Records {
  readonly #plan: Session["plan"];
  readonly #place: Place;
  readonly #origins: StoredOrigins;

  constructor(plan: Session["plan"], { stream, group }: Place, origins: StoredOrigins) {
    this.#plan = plan;
    this.#place = { stream, group };
    this.#origins = origins;
  }

  /** One batch, unless the origins that requeued failures share would make it too large. */
  async *inBatches(deliveries: readonly Delivery[]): AsyncGenerator<(EntryRecord | Unrunnable)[], void> {
    for (let at = 0; at < deliveries.length; ) {
      const batch: (EntryRecord | Unrunnable)[] = [];
      const full = this.#origins.bytesRead + MAX_BATCH_BYTES;
      while (at < deliveries.length && this.#origins.bytesRead < full) {
        const record = this.of(deliveries[at++]!);
        batch.push(record instanceof Promise ? await record : record);
      }
      yield batch;
    }
  }

  of(delivery: Delivery): EntryRecord | Promise<EntryRecord | Unrunnable> {
    const { stream, id, fields } = delivery;
    if (stream === SOURCE && fields) return new SourceRecord(delivery, fields, this.#place);
    const context = { ...this.#place, [stream === SOURCE ? "entryId" : "replayEntryId"]: id };
    if (!fields) {
      const error = new Error(
        "The entry was trimmed or deleted before it was finished, and its fields are gone. Trim with consume's trim option, which spares unfinished entries.",
      );
      return { delivery, context, error };
    }
    const entry = new RawEntry(id, fields);
    const requeued = parseRequeued(entry);
    if (requeued) return this.#ofRequeued(delivery, requeued);
    const error = new TypeError(
      "This entry of the replay stream holds no failures. Add to it only with requeue().",
    );
    return { delivery, context, error, bytes: streamEntryCoder.encode(entry) };
  }

  async #ofRequeued(
    delivery: Delivery,
    { from, failures, originKeys }: Requeued,
  ): Promise<EntryRecord | Unrunnable> {
    for (const [at, failure] of failures.entries()) {
      if (originKeys[at]) failures[at] = await this.#origins.restore(failure, originKeys[at]);
    }
    // Several share one origin, so the first runs for them all.
    const record = await replayRecord(this.#plan, failures[0]!, { from, coders: [streamEntryCoder] });
    if ("reason" in record) return { delivery, failures, reason: record.reason };
    const restart = restartOf(failures[0]!, from);
    return {
      ...record,
      delivery,
      resumesAt: "from" in restart && restart.from === "step" ? restart.step! : undefined,
    };
  }
}

function parseRequeued({ fields }: RawEntry): Requeued | undefined {
  try {
    const failures = (JSON.parse(fields.failures!) as unknown[]).map((record) => Failure.fromJSON(record));
    const from = (fields.from || undefined) as ReplayFrom | undefined;
    return failures.length > 0 ? { from, failures, originKeys: fields.origins!.split(",") } : undefined;
  } catch {
    return undefined;
  }
}

/** The record that becomes a failure without running, since running it kills the process. */
export function condemned(record: EntryRecord): EntryRecord {
  const { deliveries: attempts } = record.delivery;
  const error = new Error(
    `Its consumer died or froze each of the ${attempts} times that it ran this entry. Look for a crash, an endless loop or a lack of memory.`,
  );
  // One of several siblings keeps its step, which is the only place where it can resume.
  const fail = { step: record.resumesAt ?? DELIVERY_STEP, error, attempts };
  return Object.assign(record, { fail });
}
