import { createHash } from "node:crypto";
import { type Coder, type ContextValues, Failure, type ReplayFrom } from "@spillway/core";
import type { Session, SessionRecord } from "@spillway/core/adapter";
import { DELIVERY_STEP, mayBeOvertaken, replayRecord, restartOf } from "@spillway/core/internal";
import { MAX_BATCH_BYTES } from "../client/batches.ts";
import { fullKey } from "../client/keys.ts";
import type { StoredOrigins } from "../dead-letters/letters.ts";
import type { Part } from "../entry-parts.ts";
import { RawEntry, type StreamEntry, streamEntryCoder } from "../stream-entry.ts";
import { type Delivery, SOURCE } from "./delivery.ts";
import type { Settings } from "./options.ts";
import { NEXT_FAILURE } from "./scripts/return.ts";

/** What the engine runs for a delivery. */
export interface EntryRecord extends SessionRecord {
  readonly delivery: Delivery;
  /** The step that a requeued failure resumes at, unless it starts at its origin. */
  readonly resumesAt?: string | undefined;
  /** For a requeued failure: whether its outputs must not replace data that may be newer. */
  readonly isStale?: boolean;
}

/** Requeued failures that this consumer cannot run. */
export interface Unrunnable {
  readonly delivery: Delivery;
  readonly reason: string;
  /** The first of them, if it has been loaded. */
  readonly failure?: Failure;
}

/** An entry of the replay stream. Its failures restart from one origin, so the first runs for them all. */
interface Requeued {
  readonly from: ReplayFrom | undefined;
  readonly overwrite: boolean;
  readonly failure: Failure;
  /** The key of its stored origin, or `""`. */
  readonly originKey: string;
}

/** A stream and its group, as every failure's context names them. */
interface Place {
  readonly stream: string;
  readonly group: string;
  /** Tells them from any others on the server. */
  readonly scope: string;
}

/** A class, so that only a failure pays for the id, the bytes and the context. */
class SourceRecord implements EntryRecord {
  readonly delivery: Delivery;
  readonly value: RawEntry;
  readonly #place: Place;
  #id: string | undefined;

  constructor(delivery: Delivery, fields: readonly Part[], place: Place) {
    this.delivery = delivery;
    this.value = new RawEntry(delivery.id, fields);
    this.#place = place;
  }

  get id(): string {
    return (this.#id ??= idOf(this.delivery, this.#place));
  }

  get coder(): Coder<StreamEntry> {
    return streamEntryCoder;
  }

  get bytes(): Uint8Array {
    return streamEntryCoder.encode(this.value);
  }

  get context(): ContextValues {
    const { id: entryId, unloadedBytes } = this.delivery;
    const context = { stream: this.#place.stream, group: this.#place.group, entryId };
    return unloadedBytes ? { ...context, unloadedBytes } : context;
  }
}

/** Whether a source entry failed without being loaded, so that the failure holds only an abridged copy of it. */
export function isAbridged({ pipelineStep, context }: Failure): boolean {
  return pipelineStep === DELIVERY_STEP && "unloadedBytes" in context;
}

/** It covers the fields, since a stream that was deleted and made again can use an id twice. */
function idOf({ stream, id, fields = [] }: Delivery, { scope }: Place): string {
  const hash = createHash("sha256").update(`${scope}${stream} ${id} `);
  for (const part of fields) hash.update(part);
  return hash.digest("hex").slice(0, 32);
}

/** Turns deliveries into the engine's records. */
export class Records {
  readonly #session: Session<unknown>;
  readonly #place: Place;
  readonly #origins: StoredOrigins;

  constructor(session: Session<unknown>, { redis, stream, group }: Settings, origins: StoredOrigins) {
    this.#session = session;
    this.#place = { stream, group, scope: JSON.stringify([fullKey(redis, stream), group]) };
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
    const { unstorable } = delivery;
    return unstorable ? this.#failed(delivery, unstorable, 1) : this.#toRun(delivery);
  }

  /** For an entry whose running kills the process. Nothing large is loaded for it, since that may be why. */
  async setAside(delivery: Delivery): Promise<EntryRecord | Unrunnable> {
    const { stream, fields, unloadedBytes, deliveries } = delivery;
    const reason = `Its consumer died or froze each of the ${deliveries} times that it ran this entry. Look for a crash, an endless loop or a lack of memory.`;
    const isRequeued = stream !== SOURCE && fields?.[0] === "from" && fields[4] === "origins";
    if (isRequeued && (unloadedBytes || /[^,]/.test(String(fields[5])))) return { delivery, reason };
    return this.#failed(delivery, new Error(reason), deliveries);
  }

  /** The record that becomes a failure without running. */
  async #failed(delivery: Delivery, error: Error, attempts: number): Promise<EntryRecord | Unrunnable> {
    const record = await this.#toRun(delivery);
    if ("reason" in record) return record;
    // One of several siblings keeps its step, which is the only place where it can resume.
    return Object.assign(record, { fail: { step: record.resumesAt ?? DELIVERY_STEP, error, attempts } });
  }

  #toRun(delivery: Delivery): EntryRecord | Promise<EntryRecord | Unrunnable> {
    const { stream, fields } = delivery;
    if (stream === SOURCE && fields) return new SourceRecord(delivery, fields, this.#place);
    const entry = fields && new RawEntry(delivery.id, fields);
    const requeued = entry && parseRequeued(entry);
    if (requeued) return this.#ofRequeued(delivery, requeued);

    const { scope: _, ...place } = this.#place;
    const context = { ...place, [stream === SOURCE ? "entryId" : "replayEntryId"]: delivery.id };
    const unreadable = { delivery, context, id: idOf(delivery, this.#place) };
    if (!entry) {
      const error = new Error(
        "The entry was trimmed or deleted before it was finished, and its fields are gone. Trim with consume's trim option, which spares unfinished entries.",
      );
      return { ...unreadable, error };
    }
    const error = new TypeError(
      "This entry of the replay stream holds no failures. Add to it only with requeue().",
    );
    return { ...unreadable, error, bytes: streamEntryCoder.encode(entry) };
  }

  async #ofRequeued(delivery: Delivery, requeued: Requeued): Promise<EntryRecord | Unrunnable> {
    const { from, overwrite, originKey } = requeued;
    const failure = originKey ? await this.#origins.restore(requeued.failure, originKey) : requeued.failure;
    const record = await replayRecord(this.#session.plan, failure, { from, coders: [streamEntryCoder] });
    if ("reason" in record) return { delivery, reason: record.reason, failure };
    const restart = restartOf(failure, from);
    const resumesAt = "from" in restart && restart.from === "step" ? restart.step! : undefined;
    return Object.assign(record, { delivery, resumesAt, isStale: !overwrite && mayBeOvertaken(failure) });
  }
}

function parseRequeued({ fields }: RawEntry): Requeued | undefined {
  try {
    const list = fields.failures!;
    return {
      from: (fields.from || undefined) as ReplayFrom | undefined,
      overwrite: fields.overwrite === "true",
      // Where there is no next, -1 cuts the closing bracket.
      failure: Failure.fromJSON(JSON.parse(list.slice(1, list.indexOf(NEXT_FAILURE)))),
      originKey: fields.origins!.split(",", 1)[0]!,
    };
  } catch {
    return undefined;
  }
}
