import type { Refusal } from "@spillway/core";
import { PostgresError } from "../postgres-error.ts";
import { tableText } from "../sql.ts";
import type { EncodedBatch } from "./encode-rows.ts";
import type { Layout } from "./layout.ts";
import type { RowError } from "./row-error.ts";

/** So many rows that fail alike are no longer bad luck. */
const MANY = 10;
/** One row in so many may lack a partition through a fault of its own, such as a mistyped year. */
const ROWS_PER_STRAY = 1000;

/** What earlier commits have shown of a table. */
export interface Evidence {
  /** The table's rules when a row was last stored, if one ever was. A row that breaks one of these is itself at fault. */
  readonly met: readonly string[] | undefined;
  /** How often each suspicious refusal has come since, by its message. */
  readonly suspicions: ReadonlyMap<string, number>;
  /** How many rows have lately lacked a partition. Other partitions may be taking rows meanwhile. */
  readonly strays: number;
}

export const NO_EVIDENCE: Evidence = { met: undefined, suspicions: new Map(), strays: 0 };

/** How many rows the batches gave the table, less those that it refused. */
export function storedCount(batches: readonly EncodedBatch[], late: readonly (readonly Refusal[])[]): number {
  const sent = batches
    .flatMap(({ payload }) => payload.parts)
    .reduce((sum, { indexes }) => sum + indexes.length, 0);
  return late.reduce((left, { length }) => left - length, sent);
}

/**
 * Adds a commit to the evidence. Throws if its refusals show that the table is at fault and not the rows, so that good
 * rows do not become dead letters. A replay holds only rows that have failed, and so shows nothing.
 */
export function weighRefusals(
  layout: Layout,
  before: Evidence,
  batches: readonly EncodedBatch[],
  late: readonly (readonly Refusal[])[],
): Evidence {
  const stored = storedCount(batches, late);
  const errors = batches
    .flatMap(({ payload, refusals }, at) => (payload.stale ? [] : [...refusals, ...late[at]!]))
    .flatMap(({ error }) => (isRowError(error) ? error : []));
  const homeless = errors.filter(lacksPartition);
  const strays = Math.max(0, before.strays + homeless.length - stored / ROWS_PER_STRAY);
  if (strays >= MANY) throw tableFault(layout, homeless[0]!);
  if (stored > 0) return { ...NO_EVIDENCE, met: layout.rules, strays };

  const suspicions = new Map(before.suspicions);
  for (const error of errors) {
    const most = toleranceOf(layout, before.met, error);
    if (most === Infinity) continue;
    const count = (suspicions.get(error.message) ?? 0) + 1;
    if (count >= most) throw tableFault(layout, error);
    suspicions.set(error.message, count);
  }
  return { met: before.met, suspicions, strays };
}

/** By its name, since one that a thread has made arrives without its class. */
const isRowError = (error: unknown): error is RowError => (error as Error | undefined)?.name === "RowError";

const lacksPartition = ({ code, constraint, message }: RowError): boolean =>
  code === "23514" && constraint === undefined && /parti/i.test(message);

/** The number of such refusals, with no row stored between them, that stops a run. */
function toleranceOf(layout: Layout, met: Evidence["met"], error: RowError): number {
  const { code, column, constraint } = error;
  if (!met) return ["23502", "42703", "428C9", "42501"].includes(code) ? MANY : Infinity;
  if (code === "42703") return met.includes(`column ${column}`) ? MANY : Infinity;
  if (code === "23514" && constraint) return met.includes(`check ${constraint}`) ? Infinity : MANY;
  if (code !== "23502" || column === undefined || column === layout.version) return Infinity;
  // The column may be one of another table, which a trigger writes to.
  if (!met.includes(`column ${column}`)) return error.message.includes(`"${layout.name}"`) ? 1 : MANY;
  return met.includes(`not null ${column}`) ? Infinity : MANY;
}

function tableFault(layout: Layout, error: RowError): PostgresError {
  const cures: Record<string, string> = {
    "23502": "Give the column a default, or give the rows that field.",
    "23514": lacksPartition(error)
      ? "Create the partition, or a default one."
      : "Change the constraint or the rows.",
    "42501": "Check the role's rights and the table's policies.",
  };
  const cure = cures[error.code] ?? "Change the table, or the rows with toRow.";
  return new PostgresError(
    `The table ${tableText(layout)} does not fit the rows that it is given: ${error.message}. They have not been made dead letters. ${cure} Then run again.`,
    error.code,
  );
}
