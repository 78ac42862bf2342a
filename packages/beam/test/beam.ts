import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { fileDeadLetters } from "@spillway/file";
import * as beam from "apache-beam";
import { onTestFinished, vi } from "vitest";

// The SDK logs each bundle and request.
for (const level of ["debug", "info", "log"] as const) vi.spyOn(console, level).mockImplementation(() => {});

export const module = new URL("modules/pipelines.mjs", import.meta.url);

/** A function for Beam, which sends it as text. Test files are compiled, so it is written as text here too. */
const fn = (name: string, source: string) => beam.withName(name, runInThisContext(source));

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "spillway-beam-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "dead.jsonl");
  let tapped = 0;
  return {
    folder,
    path,
    stored: async () => {
      const failures = [];
      const queue = fileDeadLetters(path);
      for await (const failure of queue.read()) failures.push(failure);
      await queue.close();
      return failures;
    },
    /** Gives the function that reads a collection's elements after the run, once for each of their windows. */
    tap: (collection) => {
      const file = join(folder, `tap-${tapped++}`);
      writeFileSync(file, "");
      const note = fn(
        `tap ${tapped}`,
        `(value, { window, timestamp, pane }) => {
        const seen = { value, start: window.lookup().start?.toNumber(), time: timestamp.lookup().toNumber(), pane: pane.lookup() };
        process.getBuiltinModule("fs").appendFileSync(${JSON.stringify(file)}, JSON.stringify(seen) + "\\n");
      }`,
      );
      const params = {
        window: beam.windowParam(),
        timestamp: beam.timestampParam(),
        pane: beam.paneInfoParam(),
      };
      collection.map(note, params);
      return () =>
        readFileSync(file, "utf8")
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line));
    },
  };
}

/** Lines whose digits are their time in seconds, in windows of ten seconds that start every five. */
export function windowed(root, lines: string[]) {
  return root
    .apply(beam.create(lines))
    .apply(
      beam.assignTimestamps(fn("time", `(line, time) => time.and(0).add(1000 * line.replace(/\\D/g, ""))`)),
    )
    .apply(beam.windowInto(beam.slidingWindows(10, 5)));
}
