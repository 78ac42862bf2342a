import { answersOf, type DeadLetterQueue, type FailureQuery, type QueueAnswers } from "@spillway/core";
import { queryMatcher } from "@spillway/core/adapter";
import { badCursor } from "@spillway/core/internal";
import type { Transaction } from "../connection/transaction.ts";
import { plainText } from "./letters.ts";
import type { QueueStore } from "./queue-store.ts";
import type { QueueTables } from "./queue-tables.ts";
import { fetchLetters, type Placed, walkLetters } from "./read-letters.ts";
import { Selection } from "./selection.ts";

/** Someone is waiting for an answer, and would rather hear of an outage than sit it out. */
const GIVE_UP_MS = 10_000;

const millisecondsOf = (time: string): string => `round(extract(epoch FROM ${time}) * 1000)::bigint`;

function seqOf(cursor: string | undefined): string | undefined {
  if (cursor !== undefined && !/^p\d{1,18}$/.test(cursor)) throw badCursor();
  return cursor?.slice(1);
}

/** A queue's answers, worked out by the server. Only `containing` makes them read whole failures, from `plain`. */
export function sqlAnswers(store: QueueStore, plain: DeadLetterQueue): QueueAnswers {
  const scanned = answersOf(plain);

  /** `work` gets the matching letters as SQL to select from. It can add parameters to their selection. */
  async function ask<T>(
    query: FailureQuery,
    after: string | undefined,
    work: (
      transaction: Transaction,
      letters: string,
      selection: Selection,
      tables: QueueTables,
    ) => Promise<T>,
  ): Promise<T> {
    queryMatcher(query);
    return store.read(async (transaction, tables) => {
      const selection = new Selection(tables, store.name, query);
      if (after !== undefined) selection.and(`seq > ${selection.parameter(after)}`);
      const limit =
        query.limit === undefined
          ? ""
          : `ORDER BY seq LIMIT ${Math.min(query.limit, Number.MAX_SAFE_INTEGER)}`;
      return work(
        transaction,
        `(SELECT * FROM ${tables.letters} WHERE ${selection.where} ${limit}) letters`,
        selection,
        tables,
      );
    }, GIVE_UP_MS);
  }

  /** Gives each row the failure at its `seq`. If one has been removed between the two statements, it asks again. */
  async function withExamples<Row extends { readonly seq: string }>(
    transaction: Transaction,
    tables: QueueTables,
    select: () => Promise<Row[]>,
  ): Promise<(Row & Placed)[]> {
    for (let tries = 1; ; tries++) {
      const rows = await select();
      const failures = await fetchLetters(
        transaction,
        tables,
        store.name,
        rows.map(({ seq }) => seq),
      );
      const found = rows.flatMap((row) =>
        failures.has(row.seq) ? { ...row, failure: failures.get(row.seq)! } : [],
      );
      if (found.length === rows.length) return found;
      // A replay is taking the oldest as fast as they are found. This holds it up for one answer.
      if (tries === 2)
        await transaction.rows(`SELECT FROM ${tables.queues} WHERE queue = $1 FOR SHARE`, [store.name]);
    }
  }

  return {
    async count(query = {}, cursor) {
      const after = seqOf(cursor);
      if (!query.containing) {
        return ask(query, after, async (transaction, letters, { values }) =>
          Number((await transaction.rows(`SELECT count(*) FROM ${letters}`, values))[0]!.count),
        );
      }
      let count = 0;
      const walk = walkLetters(store, query, { order: "oldest", after, expected: Infinity });
      while (!(await walk.next()).done) count++;
      return Math.min(count, query.limit ?? Infinity);
    },

    async causes(query = {}) {
      if (query.containing) return scanned.causes(query);
      type Group = Record<"seq" | "count" | "replayable" | "first" | "last" | "least" | "greatest", string>;
      const groups = await ask(query, undefined, (transaction, letters, { values }, tables) =>
        withExamples(transaction, tables, () =>
          transaction.rows<Group>(
            `SELECT min(seq) AS seq, count(*), count(*) FILTER (WHERE replayable) AS replayable,
               ${millisecondsOf("min(failed_at)")} AS first, ${millisecondsOf("max(failed_at)")} AS last,
               min(exception_message COLLATE "C") AS least, max(exception_message COLLATE "C") AS greatest
             FROM ${letters} GROUP BY fingerprint ORDER BY count DESC, 1`,
            values,
          ),
        ),
      );
      return groups.map(({ failure: example, count, replayable, first, last, least, greatest }) => ({
        fingerprint: example.fingerprint,
        count: Number(count),
        replayable: Number(replayable),
        first: new Date(Number(first)),
        last: new Date(Number(last)),
        messages: [
          example.exceptionMessage,
          ...[...new Set([least, greatest])].filter(
            (message) => message !== plainText(example.exceptionMessage),
          ),
        ],
        example,
      }));
    },

    async timeline(query, { start, width }) {
      if (query.containing) return scanned.timeline(query, { start, width });
      const rows = await ask(query, undefined, (transaction, letters, selection) =>
        transaction.rows(
          `SELECT fingerprint, count(*), floor((round(date_part('epoch', failed_at) * 1000) - ${selection.parameter(start)}::float8)
             / ${selection.parameter(width)}::float8) AS span
           FROM ${letters} GROUP BY span, fingerprint`,
          selection.values,
        ),
      );
      return rows
        .map((row) => ({
          start: start + Number(row.span) * width,
          fingerprint: row.fingerprint!,
          count: Number(row.count),
        }))
        .sort((a, b) => a.start - b.start);
    },

    async page(query, { size, order, after }) {
      const found: Placed[] = [];
      const walk = { order, after: seqOf(after), expected: size + 1, giveUpMs: GIVE_UP_MS };
      for await (const placed of walkLetters(store, query, walk)) if (found.push(placed) > size) break;
      const shown = found.slice(0, size);
      return {
        failures: shown.map(({ failure }) => failure),
        cursors: shown.map(({ seq }) => `p${seq}`),
        hasMore: found.length > size,
      };
    },

    async heldKeys(query, limit) {
      if (query.containing) return scanned.heldKeys(query, limit);
      const keys = await ask(query, undefined, (transaction, letters, selection, tables) => {
        const statement = `SELECT (min(ARRAY[coalesce(key_place, 0), seq]))[2] AS seq, count(*) FROM ${letters}
          WHERE key_hash IS NOT NULL GROUP BY key_hash ORDER BY count DESC, min(seq)
          LIMIT ${selection.parameter(Number.isFinite(limit) ? limit : null)}`;
        return withExamples(transaction, tables, () =>
          transaction.rows<Record<"seq" | "count", string>>(statement, selection.values),
        );
      });
      return keys.map(({ failure, count }) => ({
        keyHash: failure.keyHash!,
        count: Number(count),
        first: failure,
      }));
    },

    revision: () =>
      store.read(async (transaction, { queues }) => {
        const [row] = await transaction.rows(`SELECT revision FROM ${queues} WHERE queue = $1`, [store.name]);
        return row?.revision ?? "0";
      }, GIVE_UP_MS),
  };
}
