import { statSync } from "node:fs";
import type { DeadLetterQueue, Failure, QueueAnswers } from "@spillway/core";
import { selectFailures } from "@spillway/core/adapter";
import { indexedAnswers } from "@spillway/core/internal";
import { fileError } from "../file-error.ts";
import type { Row } from "./index/segment.ts";
import type { QueueFile } from "./queue-file.ts";
import type { OnDamaged, QueueView } from "./queue-view.ts";

/** All the ways to read a queue's file. Each goes through its index. */
export function readingOf(
  file: QueueFile,
  onDamaged: OnDamaged,
): QueueAnswers & Pick<DeadLetterQueue, "read"> {
  async function* viewing<T>(
    use: (view: QueueView) => AsyncIterable<T> | Iterable<T>,
  ): AsyncGenerator<T, void> {
    let view: QueueView | undefined;
    try {
      view = await file.view();
      if (view) yield* use(view);
    } catch (error) {
      throw fileError("read", file.name, error);
    } finally {
      view?.close();
    }
  }

  const read: DeadLetterQueue["read"] = (query = {}) =>
    selectFailures(
      viewing((view) => {
        view.reportDamage(onDamaged);
        return view.candidates(query);
      }),
      query,
    );

  const answers = indexedAnswers<Row>({
    read,

    entries: (order, query) =>
      viewing((view) => {
        view.reportDamage(onDamaged);
        return view.rows(order, query);
      }),

    async fetch(rows) {
      const ids = rows.map(({ id }) => id);
      const failures = new Map<string, Failure>();
      for await (const failure of viewing((view) => view.candidates({ ids })))
        failures.set(failure.id, failure);
      return ids.map((id) => failures.get(id));
    },

    async revision() {
      const stats = statSync(file.path, { bigint: true, throwIfNoEntry: false });
      return stats ? `${stats.ino}-${stats.size}-${stats.ctimeNs}` : "none";
    },
  });
  return { ...answers, read };
}
