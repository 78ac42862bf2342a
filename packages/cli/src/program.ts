import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import {
  filterOptions,
  listOption,
  maxFailuresOption,
  partOptions,
  pipelineOptions,
  redisOptions,
  valueOption,
} from "./arguments/options.ts";
import { oneOf, parseLength, parseRate, parseThreads, wholeNumber } from "./arguments/parse-values.ts";

const TARGET = "a job's module, a queue's file, or a redis:// URL with --stream and --group";
const ON_REDIS = "redis://localhost:6379 --stream orders --group pricing";

/** The commands and their help. Each command's code is loaded only when it runs. */
export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  const program = new Command("spillway")
    .description("Run a pipeline, see what failed, fix it and replay.")
    .version(version)
    .exitOverride()
    // The caller reports errors, since they can quote an argument that holds a password.
    .configureOutput({ outputError() {} })
    .addHelpText(
      "after",
      examples(
        "run job.ts",
        "summary job.ts",
        "replay job.ts",
        "run pipeline.ts --input orders.jsonl --output priced.jsonl --dead-letters dead.jsonl",
      ),
    );

  const json = (): Option => new Option("--json", "print the result as JSON");
  const bytes = (): Option => new Option("--bytes", "include the elements' bytes, which are not masked");

  function command(name: string, description: string, options: Option[], ...usages: string[]): Command {
    const added = program.command(name).description(description);
    for (const option of options) added.addOption(option);
    return added.addHelpText("after", examples(...usages.map((usage) => `${name} ${usage}`)));
  }

  function queueCommand(name: string, description: string, options: Option[], ...usages: string[]): Command {
    const added = command(
      name,
      description,
      [...options, json(), ...filterOptions(), ...redisOptions()],
      ...usages,
    ).argument("<job>", TARGET);
    return name === "show" || name === "edit"
      ? added.argument("<id>", "the failure's id, or its start")
      : added.argument("[id...]", "only these failures; an id may be shortened");
  }

  command(
    "run",
    "Run a job or a pipeline, or go on where it stopped",
    [
      new Option("--again [file...]", "read the input again: all of it, or these files"),
      new Option("--continue", "go on, though the output is gone or another job read these files"),
      valueOption(
        "--threads <number|auto>",
        "run the steps on this many threads, or on one for each core. Each thread has its own copy of the module's state, such as counters, caches and connections",
        parseThreads,
      ),
      maxFailuresOption(),
      json(),
      ...partOptions(),
      ...[
        valueOption("--health-port <number>", "answer HTTP probes on this port", wholeNumber(0, 65535)),
        valueOption("--health-host <address>", "listen here (default: 127.0.0.1; in a container, 0.0.0.0)"),
        valueOption(
          "--stuck-after <time>",
          "fail probes after so long without progress (default: 2m)",
          parseLength,
        ),
      ].map((option) => option.helpGroup("As a service:")),
      ...redisOptions(),
    ],
    "job.ts",
    "pipeline.ts --input orders.jsonl --output priced.jsonl --dead-letters dead.jsonl",
    "pipeline.ts --input 'incoming/*.csv' --format csv --output priced.csv --dead-letters dead.jsonl",
    "pipeline.ts --dead-letters dead.jsonl < orders.jsonl",
  )
    // Optional only to the parser: after an option that takes a list, it arrives as that list's last item.
    .argument("[module]", "a JavaScript or TypeScript module whose default export is a job or a composer")
    .usage("<module> [options]")
    .action(async (module, flags) => (await import("./commands/run.ts")).run(module, flags));

  queueCommand(
    "summary",
    "Count the failures by cause",
    [new Option("--keys", "give only the keys that are held, and by what"), maxFailuresOption()],
    "job.ts --since 2h",
    "dead.jsonl --max-failures 0",
    ON_REDIS,
  ).action(async (queue, ids, flags) => (await import("./commands/summary.ts")).summary(queue, ids, flags));

  queueCommand(
    "list",
    "List failures, oldest first",
    [bytes().implies({ json: true })],
    "dead.jsonl --step Parse --limit 20",
  ).action(async (queue, ids, flags) => (await import("./commands/list.ts")).list(queue, ids, flags));

  queueCommand(
    "show",
    "Show a failure with its element, origin and trace",
    [bytes()],
    "dead.jsonl 3f9c01ab",
  ).action(async (queue, id, flags) => (await import("./commands/show.ts")).show(queue, id, flags));

  queueCommand(
    "export",
    "Write failures as JSON Lines or CSV",
    [valueOption("--format <jsonl|csv>", "the format (default: jsonl)", oneOf("jsonl", "csv")), bytes()],
    "dead.jsonl --format csv > failures.csv",
    `${ON_REDIS} --bytes > backup.jsonl`,
  ).action(async (queue, ids, flags) =>
    (await import("./commands/export.ts")).exportFailures(queue, ids, flags),
  );

  queueCommand(
    "edit",
    "Change the element that a failure replays from",
    [
      listOption("--set <path=value>", "set one field, in place of opening $EDITOR; may be repeated"),
      valueOption(
        "--from-file <file>",
        "take the whole text from this file, or - for standard input",
      ).conflicts("set"),
      ...pipelineOptions(),
    ],
    "job.ts 3f9c01ab",
    "job.ts 3f9c01ab --set currency=JPY --set lines.0.total=900",
  ).action(async (queue, id, flags) => (await import("./commands/edit.ts")).edit(queue, id, flags));

  queueCommand(
    "replay",
    "Run failures again, here or on a Redis group's consumers",
    [
      valueOption("--from <origin|step>", "force where each failure starts again", oneOf("origin", "step")),
      valueOption("--rate <rate>", "at most this fast: 50 (a second), 600/m", parseRate),
      new Option("--dry-run", "count what would run, name its steps, and change nothing"),
      new Option("--preview", "run the steps on the first 20, show the results, and store nothing").conflicts(
        ["dryRun", "rate", "overwrite", "maxFailures"],
      ),
      valueOption("--patch <module>", "pass each element through this module's function first"),
      new Option("--overwrite", "let the outputs replace rows that exist"),
      new Option("--requeue", "with a consumer's job: hand them to the running consumers").conflicts([
        "preview",
        "patch",
        "pipeline",
      ]),
      maxFailuresOption(),
      ...pipelineOptions(),
    ],
    "job.ts --step Price --patch fix.ts --preview",
    "dead.jsonl --pipeline pipeline.ts --output priced.jsonl",
    `${ON_REDIS} --step Price --rate 50`,
  ).action(async (queue, ids, flags) => (await import("./commands/replay.ts")).replay(queue, ids, flags));

  queueCommand(
    "purge",
    "Delete failures for good",
    [new Option("-y, --yes", "do not ask")],
    "dead.jsonl --until 30d",
    "job.ts --containing ann@example.com --yes",
  ).action(async (queue, ids, flags) =>
    (await import("./commands/purge.ts")).purgeFailures(queue, ids, flags),
  );

  queueCommand(
    "ui",
    "Serve a page on which to explore, edit, replay and purge",
    [
      valueOption("--port <number>", "listen on this port (default: a free one)", wholeNumber(0, 65535)),
      ...pipelineOptions(),
    ],
    "job.ts",
    "dead.jsonl --pipeline pipeline.ts --output priced.jsonl",
    ON_REDIS,
  ).action(async (queue, ids, flags) => (await import("./commands/ui.ts")).ui(queue, ids, flags));

  return program;
}

function examples(...usages: string[]): string {
  return `\nExample${usages.length > 1 ? "s" : ""}:${usages.map((usage) => `\n  spillway ${usage}`).join("")}`;
}
