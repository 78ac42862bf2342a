import { randomUUID } from "node:crypto";
import type { FailureContext, Stats } from "@spillway/core";
import { openSession, type Results } from "@spillway/core/adapter";
import { checkKeys, isComposer } from "@spillway/core/internal";
import { type PCollection, type PTransform, withName } from "apache-beam";
import { GeneralObjectCoder } from "apache-beam/coders/js_coders";
import { StrUtf8Coder } from "apache-beam/coders/standard_coders";
import { type BeamRecord, recordsOf } from "./bundle-records.ts";
import {
  describeExport,
  type ExportName,
  exportName,
  loadExport,
  type ModuleExport,
  transformName,
} from "./module-export.ts";
import { type Bundle, definePrimitive } from "./primitive.ts";

/** Options of {@link spillway}. */
export interface SpillwayOptions extends ModuleExport {
  /** Added to the context of each failure, such as the pipeline options that tell this run from others. */
  readonly context?: Readonly<Record<string, FailureContext[string] | undefined>> | undefined;
}

/** What {@link spillway} gives. Each element has the windows, timestamp and pane of the one that it came from. */
export type SpillwayResult<Out> = {
  outputs: PCollection<Out>;
  /** Each is a Failure's JSON text, which any shuffle keeps whole. */
  failures: PCollection<string>;
};

interface Settings extends ExportName {
  readonly context: FailureContext;
}

const runsComposer = definePrimitive<unknown, Settings>("composer", runBundle);

/**
 * The Beam transform that runs the composer which a module exports.
 *
 * @example
 * const { outputs, failures } = lines.apply(spillway<Order>({ module: "./orders.js" }));
 */
export function spillway<Out = unknown>(
  options: SpillwayOptions,
): PTransform<PCollection<unknown>, SpillwayResult<Out>> {
  const name = exportName("spillway", Object(options) as ModuleExport);
  checkKeys("spillway", options, ["module", "export", "context"]);
  const settings = { ...name, context: checkedContext(options.context) };
  const expand: PTransform<PCollection<unknown>, SpillwayResult<Out>> = (_input, pipeline, proto) => {
    runsComposer(proto, settings);
    return {
      outputs: pipeline.createPCollectionInternal<Out>(new GeneralObjectCoder()),
      failures: pipeline.createPCollectionInternal<string>(new StrUtf8Coder()),
    };
  };
  return withName(transformName("spillway", name), expand);
}

function checkedContext(context: SpillwayOptions["context"] = {}): FailureContext {
  const isFlat = (value: unknown): boolean => Object(value) !== value && typeof value !== "bigint";
  if (typeof context === "object" && !Array.isArray(context) && Object.values(context).every(isFlat)) {
    return context as FailureContext;
  }
  throw new TypeError(
    "spillway: context must hold strings, numbers and booleans, as in { region: options.region }.",
  );
}

/** The SDK never says that a worker is done, so each bundle has a session, whose `teardown` is then certain to run. */
async function runBundle(bundle: Bundle<unknown>, settings: Settings): Promise<void> {
  const composer = await loadExport(settings);
  if (!isComposer(composer)) {
    throw new TypeError(
      `${describeExport(settings)} must be a composer, as from CollectionComposer.create().`,
    );
  }
  // Tells the failures of two bundles that are equal throughout, and so have equal ids, from copies of one failure.
  const attempt = randomUUID();
  async function store({ items }: Results<unknown, BeamRecord>): Promise<void> {
    for (const { record, value, failure } of items) {
      const { windows, timestamp, pane } = record.element;
      const result = failure ? JSON.stringify({ ...failure.toJSON(), bundle: attempt }) : value;
      const sending = bundle.emit(failure ? "failures" : "outputs", {
        value: result,
        windows,
        timestamp,
        pane,
      });
      if (sending) await sending;
    }
  }

  const session = await openSession(composer, { bytes: "default" });
  const source = { batches: () => recordsOf(bundle, settings.context) };
  await session.run<BeamRecord>(source, { store }).catch(async (error: unknown) => {
    await session.close().catch(() => {});
    throw error;
  });
  await session.close();
  report(bundle, session.stats);
}

function report(bundle: Bundle<unknown>, { steps }: Stats): void {
  for (const step of steps) {
    for (const count of ["inputs", "outputs", "filtered", "failures", "retries"] as const) {
      bundle.count(`spillway/${step.name}/${count}`, step[count]);
    }
  }
}
