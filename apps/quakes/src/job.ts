import { type CollectionComposer, defineJob, type Job } from "@spillway/core";
import { fileDeadLetters, jsonLinesSink } from "@spillway/file";
import { cloudSinks } from "./cloud-sinks.ts";
import { type Feature, feedSource } from "./feed.ts";
import type { Quake } from "./quake.ts";

/** The job that reads a feed, and keeps its outputs and dead letters beside the module at `home`. */
export function quakesJob(pipeline: CollectionComposer<Quake, Feature>, feed: string, home: string): Job {
  return defineJob({
    name: "quakes",
    source: feedSource(feed),
    pipeline,
    outputs: jsonLinesSink(new URL("quakes.jsonl", home)),
    deadLetters: fileDeadLetters(new URL("dead.jsonl", home)),
    failures: cloudSinks,
  });
}
