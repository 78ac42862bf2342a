import type { Failure, Sink } from "@spillway/core";
import { divertFailures, mapBatchStep, mapStep, track } from "@spillway/rxjs";
import type { Redis } from "ioredis";
import { count, from, lastValueFrom } from "rxjs";

/** Adds the events to a stream, a hundred to a round trip, and tells how many went in. */
export function produce(features: unknown[], redis: Redis, stream: string, failures: Sink<Failure>) {
  async function publish(batch: string[]) {
    const replies = await redis.pipeline(batch.map((json) => ["xadd", stream, "*", "data", json])).exec();
    return replies!.map(([error, entryId]) => error ?? entryId);
  }
  return lastValueFrom(
    from(features).pipe(
      track({ name: "quakes-producer" }),
      mapStep("Serialize", (feature) => JSON.stringify(feature)),
      mapBatchStep("Publish", publish, { size: 100 }),
      divertFailures(failures),
      count(),
    ),
  );
}
