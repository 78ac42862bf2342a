import { CollectionComposer, type StepOptions } from "@spillway/core";
import type { Feature } from "./feed.ts";
import { Event, grade, nearestTown, type Quake } from "./quake.ts";

/** Written after a look at the first few events. No step handles an error, and none has to. */
export function firstSteps<In>(features: CollectionComposer<unknown, In>, pace?: StepOptions) {
  return features
    .validate("Check", Event, pace)
    .map("Locate", ({ id, properties }) => {
      const town = nearestTown(properties.place);
      if (!town) throw new Error(`No distance in the place: "${properties.place}"`);
      return { id, ...properties, ...town };
    })
    .map("Grade", ({ id, time, mag, near, distanceKm, gap, rms }): Quake => {
      return { id, time: new Date(time), magnitude: mag, near, distanceKm, quality: grade(gap, rms) };
    });
}

// The rate only leaves the demo the time to kill it.
export default firstSteps(CollectionComposer.create<Feature>({ name: "quakes" }), {
  rate: { limit: 100, perMs: 50 },
});
