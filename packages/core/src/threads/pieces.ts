import type { OutputEncoding } from "../commit/ledger.ts";
import type { Refusal } from "../engine/sink.ts";
import type { ResultItem, Results } from "../session/results.ts";
import type { Session } from "../session/session.ts";
import type { Briefing, Piece, PlacedFailure } from "./messages.ts";
import { packFailure, packRefusal } from "./packing.ts";
import { packOutputs } from "./plain-outputs.ts";

type Item = ResultItem<unknown, unknown>;

/** How a thread's outputs leave it. */
export interface PieceOptions extends Pick<Briefing, "outputs" | "refusesLater" | "sinkName"> {
  readonly encoding: OutputEncoding<unknown> | undefined;
  readonly isProxy: (value: object) => boolean;
}

/** Makes pieces of a thread's results, and failures of the outputs that are refused. */
export class Pieces {
  readonly #session: Session;
  readonly #options: PieceOptions;
  /** So that the main thread can stop at the very record that passes the failure limit. */
  readonly #endsAtFailures: boolean;
  readonly #uncommitted = new Map<number, readonly Item[]>();
  #count = 0;

  constructor(session: Session, options: PieceOptions, endsAtFailures: boolean) {
    this.#session = session;
    this.#options = options;
    this.#endsAtFailures = endsAtFailures;
  }

  /** Cuts a batch where orders end. `unfinished` has how many records each has left, and is brought up to date. */
  cut({ records, items, dropped }: Results, unfinished: number[]): Piece[] {
    const pieces: Piece[] = [];
    for (let [record, item, drop] = [0, 0, 0]; record < records.length; ) {
      const [firstRecord, firstItem, firstDrop] = [record, item, drop];
      const end = Math.min(records.length, record + unfinished[0]!);
      for (let hasFailed = false; record < end && !(hasFailed && this.#endsAtFailures); record++) {
        const own = records[record];
        for (; item < items.length && items[item]!.record === own; item++)
          hasFailed ||= items[item]!.failure !== undefined;
        while (drop < dropped.length && dropped[drop] === own) drop++;
      }
      if ((unfinished[0]! -= record - firstRecord) === 0) unfinished.shift();
      pieces.push(
        this.#pack(records.slice(firstRecord, record), items.slice(firstItem, item), drop - firstDrop),
      );
    }
    return pieces;
  }

  /** The failures that these outputs of a piece become. The piece stays as it is, since a commit may be tried again. */
  refuse(piece: number, refusals: readonly Refusal[]): PlacedFailure[] {
    return this.#refuse(this.#uncommitted.get(piece)!, refusals);
  }

  forgetUpTo(piece: number): void {
    for (const id of this.#uncommitted.keys()) {
      if (id > piece) break;
      this.#uncommitted.delete(id);
    }
  }

  #pack(records: readonly unknown[], items: readonly Item[], filtered: number): Piece {
    const { outputs: form, encoding, isProxy, refusesLater } = this.#options;
    const id = ++this.#count;
    let plain: Piece["plain"];
    if (form === "plain") {
      const outputs = items.filter(({ failure }) => !failure);
      const packed = packOutputs(outputs.map(valueOf), isProxy);
      this.#session.refuse(outputs, packed.refusals, this.#options.sinkName);
      plain = packed.plain;
    }
    const outputs: Item[] = [];
    const failures: PlacedFailure[] = [];
    for (const item of items) {
      if (item.failure) failures.push({ place: outputs.length - 0.5, state: packFailure(item.failure) });
      else outputs.push(item);
    }
    const encoded = encoding?.encode(outputs.map(valueOf));
    const refusals = encoded?.refusals ?? [];
    if (refusesLater) this.#uncommitted.set(id, outputs);
    return {
      id,
      elements: records.length,
      outputs: outputs.length - refusals.length,
      filtered,
      failures: failures.concat(this.#refuse(outputs, refusals)),
      ...(plain && { plain }),
      ...(encoded && { encoded: { ...encoded, refusals: refusals.map(packRefusal) } }),
      ...(refusesLater && { recordOf: recordIndexes(outputs, records) }),
    };
  }

  #refuse(outputs: readonly Item[], refusals: readonly Refusal[]): PlacedFailure[] {
    const undo = this.#session.refuse(outputs, refusals, this.#options.sinkName);
    const failures = refusals.map(({ index }) => ({
      place: index,
      state: packFailure(outputs[index]!.failure!),
    }));
    undo();
    return failures;
  }
}

const valueOf = ({ value }: Item): unknown => value;

function recordIndexes(outputs: readonly Item[], records: readonly unknown[]): Uint32Array {
  const indexes = new Uint32Array(outputs.length);
  for (let [output, record] = [0, 0]; output < outputs.length; output++) {
    while (records[record] !== outputs[output]!.record) record++;
    indexes[output] = record;
  }
  return indexes;
}
