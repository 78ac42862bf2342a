import { encodeSnapshot, viewSnapshot } from "../coders/snapshot.ts";
import type { ContextValues } from "../failure/context.ts";
import type { ElementDetails, KeyDetails } from "../failure/describe-failure.ts";
import type { Failure } from "../failure/failure.ts";
import type { Edit } from "../failure/fields.ts";
import { derivedId, newId } from "../failure/id.ts";
import { recordFailure } from "../failure/record-failure.ts";
import { guarded } from "./deferred.ts";
import type { Element } from "./element.ts";
import type { Evidence } from "./evidence.ts";
import type { Origin, OriginRequest } from "./origin.ts";
import { type Capture, followsFanOut } from "./plan.ts";
import { SOURCE_STEP } from "./reserved-steps.ts";

/** How an element failed. */
export interface ElementError {
  readonly step: string;
  readonly error: unknown;
  readonly attempts: number;
  readonly fingerprint?: ((error: unknown) => unknown) | undefined;
  readonly context?: ContextValues;
  readonly key?: KeyDetails | undefined;
  /** Stands for the element's own, where there is no element: a record that could not be read. */
  readonly input?: ElementDetails;
}

/** Whose failures a recorder makes. */
export interface RecorderOptions {
  /** The job that they belong to. */
  readonly job?: string | undefined;
  /** Told once that a failure cannot replay. By default, a process warning. */
  readonly warn?: ((message: string) => void) | undefined;
}

/** Makes the Failure of an element, from its snapshots. */
export class Recorder {
  readonly #evidence: Evidence;
  readonly #job: string | undefined;
  #warn: RecorderOptions["warn"];
  /** Siblings share one description, or a large origin would cost time and memory by the square of its size. */
  readonly #described = new WeakMap<Origin, { capture: Capture; details: ElementDetails | undefined }>();

  constructor(evidence: Evidence, { job, warn = warnProcess }: RecorderOptions) {
    this.#evidence = evidence;
    this.#job = job;
    this.#warn = warn;
  }

  /** Never throws. */
  failureOf(element: Element, capture: Capture, cause: ElementError): Failure {
    const { record, snapshot, origin } = element;
    const { step } = cause;
    const replaces = record?.replaces;
    const policy = this.#evidence.policyAt(capture);
    const keepsInput = capture.keepsBytes || element.restartsAtStep;
    const encoded = keepsInput && !cause.input ? encodeSnapshot(snapshot, capture.coder) : undefined;
    const input = cause.input ?? { value: viewSnapshot(snapshot), toText: capture.toText, encoded };
    const keepsBytes = capture.keepsBytes === true || policy !== "asked";
    const { toText, coder } = capture;
    const described = element.fannedOut
      ? this.#describeOnce(origin, capture, { keepsBytes, toText })
      : origin?.describe({ keepsBytes, toText, input: { snapshot, coder, encoded } });

    const job = replaces ? replaces.job : (this.#job ?? null);
    const recordId = replaces ? replaces.recordId : guarded(() => record?.id?.toString() ?? null, null);
    // The same for each delivery of a record, and for each replay of a failure.
    const delivery =
      recordId === null && !replaces ? undefined : [job, capture.pipeline, recordId, replaces?.id];
    const originId =
      origin?.id ?? (delivery ? derivedId([...delivery, origin?.step, origin?.path]) : newId());
    if (origin) origin.id = originId;
    const isRecord = origin ? origin.isRecord : step === SOURCE_STEP;

    const failure = recordFailure({
      id: delivery && derivedId([...delivery, step, element.path, "failure"]),
      step,
      error: cause.error,
      pipeline: capture.pipeline,
      masker: capture.masker,
      attempts: (replaces?.attempts ?? record?.attempts ?? 0) + cause.attempts,
      context: contextsOf(element, capture, input, cause),
      fingerprint: cause.fingerprint,
      input,
      origin: described,
      originStep: origin?.step ?? null,
      originAfter: origin?.after,
      originId,
      fannedOut: element.fannedOut,
      job,
      recordId,
      key: cause.key,
      // Bytes that were asked for stay whole through a replay, which would otherwise lose their record.
      defaultBytes: policy === "default" && (replaces?.defaultBytes ?? true),
      locate: isRecord ? () => replaces?.locator ?? guarded(() => record?.locator, undefined) : undefined,
      firstTime: replaces?.firstFailedAt.getTime(),
      edit: replaces && editAfter(replaces, step, origin),
    });
    if (failure.withheld && !this.#canBeReadAgain(failure, element)) this.#warnOnce(failure);
    return failure;
  }

  #describeOnce(
    origin: Origin | undefined,
    capture: Capture,
    request: OriginRequest,
  ): ElementDetails | undefined {
    if (!origin) return undefined;
    let known = this.#described.get(origin);
    if (known?.capture !== capture) {
      const details = origin.describe(request);
      known = { capture, details: details && { ...details, memo: { secrets: new Map() } } };
      this.#described.set(origin, known);
    }
    return known.details;
  }

  #canBeReadAgain({ locator, fannedOut }: Failure, { index }: Element): boolean {
    return locator !== null && (!fannedOut || followsFanOut(this.#evidence.plan, index));
  }

  #warnOnce({ pipelineStep }: Failure): void {
    this.#warn?.(
      `A failure at step "${pipelineStep}" cannot be replayed: its bytes would show what its text hides, and its element cannot be read again. Add .withEncodedElements() to the pipeline to keep such bytes.`,
    );
    this.#warn = undefined;
  }
}

/** The edit of a replayed failure, if the one that replaces it still holds the edited element. */
function editAfter(
  { edit, originId, pipelineStep }: Failure,
  step: string,
  origin: Origin | undefined,
): Edit | null {
  if (!edit) return null;
  if (pipelineStep === SOURCE_STEP) return origin?.isRecord ? { ...edit, element: "origin" } : null;
  return (edit.element === "origin" ? origin?.id === originId : step === pipelineStep) ? edit : null;
}

function contextsOf(
  { record, origin }: Element,
  { contexts }: Capture,
  input: ElementDetails,
  cause: ElementError,
): ContextValues[] {
  const own = record && guarded(() => record.context, undefined);
  const all = own ? [own] : [];
  for (const values of contexts) {
    all.push(typeof values === "function" ? guarded(() => values(input.value, origin?.value), {}) : values);
  }
  if (cause.context) all.push(cause.context);
  return all;
}

function warnProcess(message: string): void {
  if (typeof globalThis.process?.emitWarning === "function")
    process.emitWarning(message, { code: "SPILLWAY_BYTES_WITHHELD" });
  else console.warn(message);
}
