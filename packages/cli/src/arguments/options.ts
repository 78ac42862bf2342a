import { InvalidArgumentError, Option } from "commander";
import { parseTime } from "./parse-time.ts";
import { addContextPair, oneOf, parseDelimiter, wholeNumber } from "./parse-values.ts";

/** The options that name a queue on Redis. */
export interface RedisFlags {
  readonly stream?: string;
  readonly group?: string;
  readonly key?: string;
}

/** The options of every command that reads a queue. */
export interface QueueFlags extends RedisFlags {
  readonly step?: string;
  readonly type?: string;
  readonly fingerprint?: string;
  readonly since?: Date;
  readonly until?: Date;
  readonly text?: string;
  readonly containing?: string;
  readonly context?: Record<string, string>;
  readonly pipelineName?: string;
  readonly limit?: number;
  readonly json?: true;
}

/** The options that say where a pipeline's outputs go. */
export interface OutputFlags {
  readonly output?: string;
  readonly outputFormat?: "jsonl" | "csv";
}

/** The options of the commands that replay. */
export interface PipelineFlags extends OutputFlags {
  readonly pipeline?: string;
}

/** The options that say what `run` reads, and how. */
export interface InputFlags {
  readonly input?: readonly string[];
  readonly format?: "lines" | "csv" | "jsonl" | "json";
  readonly delimiter?: string;
  readonly encoding?: string;
  readonly columns?: readonly string[];
  readonly headerLine?: number;
  readonly at?: string;
}

/** An option that takes one value. An empty one, as an unset shell variable gives, could select every failure. */
export function valueOption(
  flags: string,
  description: string,
  parse: (text: string) => unknown = String,
): Option {
  return parsedOption(flags, description, (text, previous: unknown) => {
    if (previous !== undefined) throw new Error("Give this option once.");
    if (text === "") throw new Error("It is empty.");
    return parse(text);
  });
}

function parsedOption<T>(
  flags: string,
  description: string,
  parse: (text: string, previous: T) => T,
): Option {
  return new Option(flags, description).argParser((text, previous: T) => {
    try {
      return parse(text, previous);
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  });
}

export function filterOptions(): Option[] {
  return [
    valueOption("--step <name>", "failed at this step"),
    valueOption("--type <name>", "with this type of error"),
    valueOption("--fingerprint <id>", "with this cause, as summary shows it"),
    valueOption("--since <time>", "at or after: 2h, 7d, 2026-03-01T14:30Z", parseTime),
    valueOption("--until <time>", "before this time", parseTime),
    valueOption("--text <text>", "in the element, origin, step, type or message"),
    valueOption("--containing <text>", "anywhere, also in the bytes that masking hides"),
    parsedOption("--context <key=value>", "with this context value; may be repeated", addContextPair),
    valueOption("--pipeline-name <name>", "from the composer with this name"),
    valueOption("--limit <count>", "at most this many, oldest first", wholeNumber(0)),
  ].map((option) => option.helpGroup("Filters:"));
}

export function redisOptions(): Option[] {
  return [
    valueOption("--stream <key>", "the stream that the consumers read"),
    valueOption("--group <name>", "their consumer group"),
    valueOption("--key <key>", "the dead-letter stream, in place of those two").conflicts([
      "stream",
      "group",
    ]),
  ].map((option) => option.helpGroup("Redis (a password can come from REDIS_PASSWORD):"));
}

export function pipelineOptions(): Option[] {
  return [
    valueOption("--pipeline <module>", "replay through this pipeline"),
    valueOption("--output <file>", "append its outputs to this file"),
    outputFormatOption(),
  ].map((option) => option.helpGroup("With a queue, in place of a job:"));
}

export function partOptions(): Option[] {
  return [
    new Option("--input <path...>", "files, folders or globs (default: standard input)"),
    valueOption("--output <file>", "append to this file (default: standard output)"),
    outputFormatOption(),
    valueOption("--dead-letters <queue>", "a file, or a redis:// URL with --stream and --group"),
    valueOption(
      "--format <format>",
      "lines (the default), csv, jsonl or json",
      oneOf("lines", "csv", "jsonl", "json"),
    ),
    valueOption("--delimiter <character>", "for csv, such as ';' or tab", parseDelimiter),
    valueOption("--encoding <name>", "if not UTF-8, such as windows-1252"),
    valueOption("--columns <a,b,c>", "for csv that has no header", (names) =>
      names.split(",").map((name) => name.trim()),
    ),
    valueOption("--header-line <number>", "for csv: the line that the header is on", wholeNumber(1)),
    valueOption("--at <path>", "for json: where the array is, such as features"),
  ].map((option) => option.helpGroup("With a pipeline, in place of a job:"));
}

export function maxFailuresOption(): Option {
  return valueOption("--max-failures <count>", "exit with 3 if more dead letters are left", wholeNumber(0));
}

/** An option that may be repeated, and gives all its values. */
export function listOption(flags: string, description: string): Option {
  return parsedOption<string[] | undefined>(flags, description, (text, previous = []) => [...previous, text]);
}

function outputFormatOption(): Option {
  return valueOption(
    "--output-format <format>",
    "jsonl, or csv (the default for a .csv file)",
    oneOf("jsonl", "csv"),
  );
}
