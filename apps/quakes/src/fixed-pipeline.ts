import { CollectionComposer } from "@spillway/core";
import { z } from "zod";
import type { Feature } from "./feed.ts";
import { Event, grade, nearestTown, type Quake } from "./quake.ts";

const Measured = z.number().nullable().default(null);
const Place = z.string().nullable().default(null);

/** The first pipeline, corrected after reading its dead letters. */
export function fixedSteps<In>(features: CollectionComposer<unknown, In>) {
  // Not every network reports every measurement.
  const properties = Event.shape.properties.extend({
    mag: Measured,
    gap: Measured,
    rms: Measured,
    place: Place,
  });
  return features
    .validate("Check", Event.extend({ properties }))
    .map("Locate", ({ id, properties }) => {
      // Far out at sea there is no town, only a region.
      const town = nearestTown(properties.place ?? "") ?? { near: properties.place, distanceKm: null };
      return { id, ...properties, ...town };
    })
    .map("Grade", ({ id, time, mag, near, distanceKm, gap, rms }): Quake => {
      const quality = gap === null || rms === null ? "unknown" : grade(gap, rms);
      return { id, time: new Date(time), magnitude: mag, near, distanceKm, quality };
    });
}

export default fixedSteps(CollectionComposer.create<Feature>({ name: "quakes" }));
