// The only file that knows the SDK's worker. A DoFn cannot wait for a promise, so Spillway's transforms are primitives.
import type { WindowedValue } from "apache-beam";
import type { PTransform as TransformProto } from "apache-beam/proto/beam_runner_api";
import { requireForSerialization } from "apache-beam/serialization";
import { type OperatorContext, registerOperatorConstructor } from "apache-beam/worker/operators";

const COUNTER = "beam:metric:user:sum_int64:v1";

// Has each worker load this package, and so register its primitives.
requireForSerialization("@spillway/beam/transform", {});

/** One bundle, and the ways in which its results leave. */
export interface Bundle<In> {
  /** The transform's name in its pipeline. */
  readonly transform: string;
  readonly elements: readonly WindowedValue<In>[];
  /** Whatever it gives must be waited for before the next call, or the SDK sends elements twice. */
  emit(output: string, element: WindowedValue<unknown>): Promise<void> | null;
  /** Sets a counter for this bundle. */
  count(name: string, value: number): void;
}

/** Registers the work that a worker does on each bundle, and gives what makes a transform into that primitive. */
export function definePrimitive<In, Settings>(
  name: string,
  work: (bundle: Bundle<In>, settings: Settings) => Promise<void>,
): (proto: TransformProto, settings: Settings) => void {
  const urn = `spillway:transform:${name}:v1`;
  registerOperatorConstructor(urn, (transformId, proto, context) => {
    const settings = JSON.parse(new TextDecoder().decode(proto.spec!.payload)) as Settings;
    const outlets = outletsOf(transformId, proto, context);
    let elements: WindowedValue<In>[] = [];
    return {
      transformId,
      startBundle: async () => {},
      // It never makes the SDK wait: that would take the next message meanwhile, and could end the bundle early.
      process(element) {
        elements.push(element as WindowedValue<In>);
        return null;
      },
      async finishBundle() {
        const bundle = { transform: proto.uniqueName, elements, ...outlets };
        elements = [];
        if (bundle.elements.length > 0) await work(bundle, settings);
      },
    };
  });
  return (proto, settings) => {
    proto.spec = { urn, payload: new TextEncoder().encode(JSON.stringify(settings)) };
  };
}

function outletsOf(
  transformId: string,
  proto: TransformProto,
  context: OperatorContext,
): Pick<Bundle<unknown>, "emit" | "count"> {
  const receivers = new Map(Object.entries(proto.outputs).map(([tag, id]) => [tag, context.getReceiver(id)]));
  return {
    emit: (output, element) => receivers.get(output)?.receive(element) ?? null,
    count(name, value) {
      const cell = context.metricsContainer.getMetric(transformId, undefined, { metricType: COUNTER, name });
      // The SDK keeps the last bundle's count, which the runner would add again.
      cell.value.reset();
      cell.update(value);
    },
  };
}
