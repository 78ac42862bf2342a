import { fileURLToPath } from "node:url";
import type { Source } from "@spillway/core";
import { readRecords } from "@spillway/file";

/** One event of a feed, not yet checked. */
export interface Feature {
  id?: string;
  properties?: { title?: string };
}

/** A week of USGS reports from 2018. */
export const SAMPLE: string = fileURLToPath(
  new URL("../data/earthquakes.json", import.meta.resolve("vega-datasets")),
);

/** The events of a USGS GeoJSON feed. */
export function feedSource(path: string): Source<Feature> {
  return readRecords(path, { format: "json", at: "features" }) as Source<Feature>;
}

/** All the events at once. One that cannot be read is `undefined`. */
export async function readFeed(path = SAMPLE): Promise<(Feature | undefined)[]> {
  const features: (Feature | undefined)[] = [];
  for await (const batch of feedSource(path).batches()) {
    for (const record of batch) features.push("value" in record ? record.value : undefined);
  }
  return features;
}
