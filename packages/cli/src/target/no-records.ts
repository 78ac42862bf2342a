import type { Source } from "@spillway/core";

/** The source of a job that only puts failures right. It knows how records of files are parsed and found again. */
export async function noRecords(): Promise<Source<never>> {
  return { ...(await import("@spillway/file")).fileFormats, batches: () => [] };
}
