// The one place that knows the kinds of origin. Everything else asks an origin, and never looks inside one.
import type { Coder, Encoded } from "../coders/coder.ts";
import { encodeSnapshot, isWholeSnapshot, pinnedSnapshot, viewSnapshot } from "../coders/snapshot.ts";
import type { ElementDetails } from "../failure/describe-failure.ts";
import type { Failure } from "../failure/failure.ts";
import { guarded } from "./deferred.ts";
import type { ToText } from "./plan.ts";

/** What a failure wants to know of its origin. */
export interface OriginRequest {
  readonly keepsBytes: boolean;
  readonly toText: ToText | undefined;
  /** The bytes of the failing step's input, which need not be made twice if it is the origin. */
  readonly input?: {
    readonly snapshot: unknown;
    readonly coder: unknown;
    readonly encoded: Encoded | undefined;
  };
}

/**
 * What the descendants of one source record, or of one `withOriginElement`, have in common. This plain kind records
 * nothing but the id that they share.
 */
export class Origin {
  /** Made for the first failure. */
  declare id: string | undefined;

  constructor(id?: string) {
    this.id = id;
  }

  /** The first step after it. */
  get step(): string | null {
    return null;
  }

  /** The last step before it. The source's record has none unless `withOriginElement` marks it. */
  get after(): string | null {
    return null;
  }

  /** Its place among all that its record has become. */
  get path(): string {
    return "";
  }

  /** Whether a replay can be expected to start from it, so that no step's input need be copied. */
  get canRestart(): boolean {
    return false;
  }

  /** Whether it is the source's record, which can be read again. */
  get isRecord(): boolean {
    return false;
  }

  /** The element as it was, to read and not to change. */
  get value(): unknown {
    return undefined;
  }

  /** Whether this is already the origin that `withOriginElement` takes before the step at `index`. */
  standsAt(_index: number): boolean {
    return false;
  }

  /** A snapshot of the input of the step at `index` that costs no copy, if it has one. */
  freeSnapshot(_index: number, _coder: Coder<unknown> | undefined): unknown {
    return undefined;
  }

  /** What a failure records of it, if anything. */
  describe(_request: OriginRequest): ElementDetails | undefined {
    return undefined;
  }
}

/** The source's element where failures do not record it, kept for `withContext`. */
export class UnrecordedOrigin extends Origin {
  readonly #snapshot: unknown;

  constructor(snapshot: unknown) {
    super();
    this.#snapshot = snapshot;
  }

  override get value(): unknown {
    return viewSnapshot(this.#snapshot);
  }
}

/** Where in a plan an origin is taken. */
export interface OriginPlace {
  readonly step: string;
  readonly after: string | null;
  readonly toText: ToText | undefined;
  readonly coder: Coder<unknown> | undefined;
  /** Whether the elements here are the source's own. */
  readonly isRecord: boolean;
}

abstract class PlacedOrigin extends Origin {
  declare protected readonly place: OriginPlace;

  constructor(place: OriginPlace) {
    super();
    this.place = place;
  }

  override get step(): string {
    return this.place.step;
  }

  override get after(): string | null {
    return this.place.after;
  }

  override get isRecord(): boolean {
    return this.place.isRecord;
  }
}

/** A snapshot of an element. */
export class CopiedOrigin extends PlacedOrigin {
  declare private readonly snapshot: unknown;
  declare private readonly at: string;

  constructor(place: OriginPlace, snapshot: unknown, path: string) {
    super(place);
    this.snapshot = snapshot;
    this.at = path;
  }

  override get path(): string {
    return this.at;
  }

  override get canRestart(): boolean {
    return isWholeSnapshot(this.snapshot);
  }

  override get value(): unknown {
    return viewSnapshot(this.snapshot);
  }

  override describe({ keepsBytes, toText, input }: OriginRequest): ElementDetails {
    const { snapshot, place } = this;
    const shared = input && input.snapshot === snapshot && input.coder === place.coder && input.encoded;
    const encoded = keepsBytes ? shared || encodeSnapshot(snapshot, place.coder) : undefined;
    return { value: this.value, toText: place.toText ?? toText, encoded };
  }
}

/** A source's record that still has its exact bytes. */
export interface ExactRecord {
  readonly bytes: Uint8Array;
  readonly coder: Coder<unknown>;
}

/** A record whose source holds its exact bytes, so that it needs no copy and no check. */
export class RecordOrigin extends PlacedOrigin {
  declare private readonly record: ExactRecord;

  constructor(place: OriginPlace, record: ExactRecord) {
    super(place);
    this.record = record;
  }

  override get canRestart(): boolean {
    return true;
  }

  override get value(): unknown {
    return viewSnapshot(this.#snapshot());
  }

  override standsAt(index: number): boolean {
    return index === 0;
  }

  override freeSnapshot(index: number, coder: Coder<unknown> | undefined): unknown {
    return index === 0 && (!coder || coder === this.record.coder) ? this.#snapshot() : undefined;
  }

  override describe({ toText }: OriginRequest): ElementDetails {
    const snapshot = this.#snapshot();
    const encoded = encodeSnapshot(snapshot, undefined);
    return { value: viewSnapshot(snapshot), toText: this.place.toText ?? toText, encoded };
  }

  #snapshot(): unknown {
    const { coder } = this.record;
    return pinnedSnapshot(undefined, {
      name: coder.name,
      // A copy, since they may be a view of a whole chunk.
      encode: () => new Uint8Array(this.record.bytes),
      decode: (bytes) => guarded(() => coder.decode(bytes), undefined),
    });
  }
}

/** The origin of a failure that is being replayed. Its text and bytes pass to the next failure as they are. */
export class InheritedOrigin extends Origin {
  readonly #failure: Failure;
  readonly #index: number;
  readonly #decode: () => unknown;

  /** `index` is the step that it stands before, or -1 if the replay starts later. `decode` must not throw. */
  constructor(failure: Failure, index: number, decode: () => unknown) {
    super(failure.originId ?? undefined);
    this.#failure = failure;
    this.#index = index;
    this.#decode = decode;
  }

  override get step(): string | null {
    return this.#failure.originStep;
  }

  override get after(): string | null {
    return this.#failure.originAfter;
  }

  override get canRestart(): boolean {
    return this.#failure.originElementBytes !== null || this.isRecord;
  }

  override get isRecord(): boolean {
    return this.#failure.locator !== null;
  }

  override get value(): unknown {
    return this.#decode();
  }

  override standsAt(index: number): boolean {
    return index === this.#index;
  }

  override describe(): ElementDetails {
    const { originElement, originElementBytes: bytes, originElementCoder: coder, locator } = this.#failure;
    const encoded = bytes && coder ? { bytes, coder } : undefined;
    return {
      value: this.value,
      text: originElement ?? "",
      encoded,
      wasWithheld: !encoded && locator !== null,
    };
  }
}
