import type { FailureQuery } from "@spillway/core";
import { dateText } from "../table/times.ts";
import { contextJson, plainText } from "./letters.ts";
import type { QueueTables } from "./queue-tables.ts";

const LAST_CHARACTER = "\u{10ffff}";
const EARLIEST_MS = Date.UTC(-4000, 0);

/** A query as a condition on the table of letters, with its parameters. */
export class Selection {
  readonly values: unknown[] = [];
  readonly #conditions: string[] = [];

  /** It leaves out `limit`, and `containing`, which only a whole failure can be tested for. */
  constructor({ origins }: QueueTables, queue: string, query: FailureQuery) {
    const equals = (column: string, text: string | undefined): void => {
      if (text !== undefined) this.and(`${column} = ${this.#text(text)}`);
    };
    const among = (column: string, texts: readonly string[]): string =>
      `${column} = ANY(${this.parameter(texts.map(plainText))})`;
    const time = (date: Date): string =>
      this.parameter(dateText(new Date(Math.max(date.getTime(), EARLIEST_MS)), "timestamptz"));
    const { ids, idPrefix, job, keyHashes, context = {}, since, until, text } = query;

    equals("queue", queue);
    equals("pipeline", query.pipeline);
    equals("step", query.step);
    equals("exception_type", query.exceptionType);
    equals("fingerprint", query.fingerprint);
    if (ids) this.and(among("id", ids));
    if (idPrefix) this.and(`id >= ${this.#text(idPrefix)} AND id < ${this.#text(idPrefix + LAST_CHARACTER)}`);
    if (keyHashes) this.and(among("key_hash", keyHashes));
    if (job !== undefined) {
      const jobs = [job].flat();
      const named = among(
        "job",
        jobs.filter((name) => name !== null),
      );
      this.and(jobs.includes(null) ? `(${named} OR job IS NULL)` : named);
    }
    if (since) this.and(`failed_at >= ${time(since)}`);
    if (until) this.and(`failed_at < ${time(until)}`);
    if (Object.keys(context).length > 0) this.and(`context @> ${this.parameter(contextJson(context))}`);
    if (text) {
      const holds = this.#holds(text.toLowerCase());
      const own = ["input_element", "origin_element", "step", "exception_type", "exception_message"].map(
        holds,
      );
      const shared = `origin_key IN (SELECT origin_key FROM ${origins} WHERE queue = $1 AND ${holds("origin_element")})`;
      this.and(`(${[...own, shared].join(" OR ")})`);
    }
  }

  get where(): string {
    return this.#conditions.join(" AND ");
  }

  and(condition: string): this {
    this.#conditions.push(condition);
    return this;
  }

  /** Gives the placeholder of a new parameter. */
  parameter(value: unknown): string {
    return `$${this.values.push(value)}`;
  }

  #text(text: string): string {
    return this.parameter(plainText(text));
  }

  /** The server's own idea of case depends on its locale, so it is told the capitals of the letters beyond ASCII. */
  #holds(lower: string): (column: string) => string {
    const pairs = [...new Set(lower)]
      .map((small) => [small.toUpperCase(), small] as const)
      .filter(
        ([capital, small]) =>
          small > "\x7f" && capital > "\x7f" && capital !== small && Array.from(capital).length === 1,
      );
    const wanted = this.#text(lower);
    const letters =
      pairs.length > 0 && [0, 1].map((side) => this.#text(pairs.map((pair) => pair[side]).join("")));
    return (column) => {
      const folded = `lower(${column} COLLATE "C")`;
      return `strpos(${letters ? `translate(${folded}, ${letters.join()})` : folded}, ${wanted}) > 0`;
    };
  }
}
