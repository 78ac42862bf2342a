import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Trial } from "../harness/suite.ts";
import { places } from "./queues.ts";
import { type Cost, type Printed, runCommand } from "./run-command.ts";

const PIPELINE = fileURLToPath(new URL("pipeline.js", import.meta.url));
const CURRENCIES = ["JPY", "CHF", "NOK", "BRL", "INR"];

export type Place = keyof typeof places;
export type Command = "run" | "summary" | "list" | "show" | "export" | "purge" | "replay" | "requeue";

/** The cost of a command on `size` failures. It runs once, and serves the rows of both time and memory. */
export async function measureCommand(
  trial: Trial,
  place: Place,
  command: Command,
  size: number,
): Promise<Cost> {
  const saved = join(trial.shared.folder!, `${place} ${command} ${size}.json`);
  if (existsSync(saved)) return JSON.parse(await readFile(saved, "utf8"));
  // The queue that `run` fills is the one that the others work on.
  if (command !== "run") await measureCommand(trial, place, "run", size);
  const { ms, MB } = await runChecked(trial, place, command, size);
  await writeFile(saved, JSON.stringify({ ms, MB }));
  return { ms, MB };
}

async function runChecked({ shared }: Trial, place: Place, command: Command, size: number): Promise<Cost> {
  const queues = places[place](shared);
  const filled = `dead-${size}`;
  const queue = queues.args(filled);
  const [input, output] = [join(shared.folder!, "orders.jsonl"), join(shared.folder!, "priced.jsonl")];

  async function expecting(
    expected: number,
    count: (printed: Printed) => unknown,
    ...run: Parameters<typeof runCommand>
  ) {
    const result = await runCommand(...run);
    for (const path of [output, `${output}.spillway`]) await rm(path, { force: true });
    if (count(result) !== expected)
      throw new Error(`${command} handled ${String(count(result))} failures, not ${expected}.`);
    return result;
  }

  async function emptyingACopy(field: string, name: string, ...options: string[]) {
    await queues.copy(filled, "copy");
    const args = [name, ...queues.args("copy"), ...options, "--json"];
    return expecting(size, ({ start }) => JSON.parse(start)[field], args, { FIXED: "1" }).finally(() =>
      queues.remove("copy"),
    );
  }

  switch (command) {
    case "run": {
      const order = (id: number) =>
        `${JSON.stringify({ id, currency: CURRENCIES[id % CURRENCIES.length], cents: 100 + (id % 977) })}\n`;
      await writeFile(input, Array.from({ length: size }, (_, id) => order(id)).join(""));
      const args = [
        "run",
        PIPELINE,
        "--input",
        input,
        "--output",
        output,
        "--json",
        "--dead-letters",
        ...queue,
      ];
      return expecting(size, ({ start }) => JSON.parse(start).failures, args);
    }
    case "summary":
      return expecting(size, ({ start }) => JSON.parse(start)[0].count, ["summary", ...queue, "--json"]);
    case "list":
      return expecting(size, ({ lines }) => lines - 1, ["list", ...queue]);
    case "show": {
      // A shortened id is the slow case, since it must be told from every other.
      const { id } = JSON.parse((await runCommand(["export", ...queue, "--limit", "1"])).start) as {
        id: string;
      };
      return expecting(1, ({ start }) => Number(start.includes(id)), ["show", ...queue, id.slice(0, 12)]);
    }
    case "export":
      return expecting(size, ({ lines }) => lines, ["export", ...queue]);
    case "purge":
      return emptyingACopy("purged", "purge", "--yes");
    case "replay":
      return emptyingACopy("fixed", "replay", "--pipeline", PIPELINE, "--output", output);
    case "requeue":
      return emptyingACopy("requeued", "replay");
  }
}
