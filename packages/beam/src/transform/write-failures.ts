import type { FailureSinks } from "@spillway/core";
import { checkKeys, failureSinkList, storeFailures } from "@spillway/core/internal";
import { GlobalWindow, type KV, type PCollection, type PTransform, withName } from "apache-beam";
import { BytesCoder, KVCoder } from "apache-beam/coders/required_coders";
import { StrUtf8Coder } from "apache-beam/coders/standard_coders";
import { IsBounded_Enum } from "apache-beam/proto/beam_runner_api";
import { groupByKey } from "apache-beam/transforms/internal";
import { createWindowingStrategyProto } from "apache-beam/transforms/window";
import { globalWindows } from "apache-beam/transforms/windowings";
import {
  describeExport,
  type ExportName,
  exportName,
  loadExport,
  type ModuleExport,
  transformName,
} from "./module-export.ts";
import { pack, unpack } from "./parcels.ts";
import { type Bundle, definePrimitive } from "./primitive.ts";

/** Options of {@link writeFailures}. */
export interface WriteFailuresOptions extends ModuleExport {
  /** JSON data for an export that is a function, such as the pipeline options that name a table or a DSN. */
  readonly options?: unknown;
}

interface Settings extends ExportName {
  readonly options: unknown;
}

type Parcel = KV<string, Uint8Array>;
type Parcels = KV<string, Uint8Array | Iterable<Uint8Array>>;

const packs = definePrimitive<string, null>("pack_failures", packBundle);
const stores = definePrimitive<Parcels, Settings>("store_failures", storeBundle);

/**
 * The Beam transform that stores failures from the workers. The export is a sink, a list of sinks, or a function that
 * gives either. A function is called for each bundle that has failures, and its sinks are closed after it.
 *
 * @example
 * failures.apply(writeFailures({ module: "./orders.js", export: "deadLetters" }));
 */
export function writeFailures(
  options: WriteFailuresOptions,
): PTransform<PCollection<string>, PCollection<never>> {
  const name = exportName("writeFailures", Object(options) as ModuleExport);
  checkKeys("writeFailures", options, ["module", "export", "options"]);

  const packing: PTransform<PCollection<string>, PCollection<Parcel>> = (_input, pipeline, proto) => {
    packs(proto, null);
    const coder = new KVCoder(new StrUtf8Coder(), new BytesCoder());
    return pipeline.createPCollectionInternal(coder, createWindowingStrategyProto(pipeline, globalWindows()));
  };
  const storing: PTransform<PCollection<Parcels>, PCollection<never>> = (_input, pipeline, proto) => {
    stores(proto, { ...name, options: options.options });
    // The SDK passes over a primitive that has no output.
    return pipeline.createPCollectionInternal(new BytesCoder());
  };

  function expand(failures: PCollection<string>): PCollection<never> {
    const { isBounded } = failures.pipeline.getProto().components!.pcollections[failures.getId()]!;
    const parcels = failures.apply(withName("pack", packing));
    // A stream's global window never closes, so a shuffle would hold its failures for good.
    const settled = isBounded === IsBounded_Enum.UNBOUNDED ? parcels : parcels.apply(groupByKey());
    return (settled as PCollection<Parcels>).apply(withName("store", storing));
  }
  return withName(transformName("writeFailures", name), expand);
}

async function packBundle(bundle: Bundle<string>): Promise<void> {
  const { timestamp, pane } = bundle.elements[0]!;
  for (const value of pack(bundle.elements.map((element) => element.value))) {
    await bundle.emit("main", { value, windows: [new GlobalWindow()], timestamp, pane });
  }
}

async function storeBundle({ elements }: Bundle<Parcels>, settings: Settings): Promise<void> {
  const exported = await loadExport(settings);
  const isMadeHere = typeof exported === "function";
  const given: unknown = isMadeHere ? await exported(settings.options) : exported;
  if (![given].flat().some((sink) => "write" in Object(sink))) {
    throw new TypeError(
      `${describeExport(settings)} must be a sink such as fileDeadLetters(path), a list of sinks, or a function that gives them.`,
    );
  }
  const sinks = failureSinkList(given as FailureSinks, false);
  try {
    const parcels = elements.flatMap(({ value: { value } }) =>
      value instanceof Uint8Array ? [value] : [...value],
    );
    for (const failures of unpack(parcels)) await storeFailures(sinks, failures);
  } finally {
    // A worker may be ended after any bundle, and a reporter delivers only when it is closed.
    await Promise.all(sinks.map(async (sink) => (isMadeHere || sink.stores === false) && sink.close?.()));
  }
}
