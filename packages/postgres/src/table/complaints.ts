import type { Refusal } from "@spillway/core";
import { misfit } from "./cell.ts";
import type { Layout } from "./layout.ts";
import { RowError } from "./row-error.ts";
import { type Complaint, DROPPED, STALE } from "./row-program.ts";

/** Other details repeat the whole row with its long values cut, and a credential that is cut escapes masking. */
const USEFUL_DETAIL = /^(?:23505|23503|23P01|P0)/;

/** The refusal of the output at `index`, in words that are the same for each row with that fault. */
export function refusalOf(layout: Layout, complaint: Complaint, index: number): Refusal {
  const { code, cell, table } = complaint;
  if (code === STALE) return { index, error: staleError(layout), stale: true };
  if (code === DROPPED) {
    const message = `A trigger or rule of the table "${layout.name}" dropped the row without an error`;
    return { index, error: new RowError("02000", message) };
  }
  if (cell !== null) {
    const why = complaint.message.replace(/:? ?["«»].*["«»]/s, "");
    return { index, error: misfit(layout.columns[cell]!, code, why, complaint.message) };
  }
  // Which partition it was depends on the row. A partition's indexes are named after it.
  const isPartition = layout.partitions.includes(table);
  const nameInParent = (name: string): string =>
    isPartition && `${name}_`.startsWith(`${table}_`) ? layout.name + name.slice(table.length) : name;
  const message = complaint.message.replace(/(?<=")[^" ]+(?=")/g, nameInParent);
  const error = new RowError(code, message, {
    column: complaint.column || undefined,
    constraint: nameInParent(complaint.constraint) || undefined,
    detail: (USEFUL_DETAIL.test(code) && complaint.detail) || undefined,
  });
  return { index, error };
}

function staleError({ name, version }: Layout): RowError {
  const cure =
    version === null
      ? ", and it may be newer than the replayed one. Give the sink a version column to compare them by, or replay with overwrite"
      : " and the same version, but other values. To replace it, replay with overwrite";
  return new RowError("23505", `The table "${name}" has a row with this key${cure}.`);
}
