import { readFile, writeFile } from "node:fs/promises";
import type { SavedSuite } from "../harness/saved-suite.ts";
import { fillPage } from "./fill-page.ts";
import { headlinesOf, headlineTable } from "./headlines.ts";
import { machineOf, suiteTables } from "./tables.ts";

const ROOT = new URL("../../../../", import.meta.url);

async function fill(path: string, texts: ReadonlyMap<string, string>): Promise<void> {
  const file = new URL(path, ROOT);
  await writeFile(file, fillPage(await readFile(file, "utf8"), texts));
}

/** Writes results into `docs/performance.md`, and the headlines into the README. */
export async function writeReport(suites: ReadonlyMap<string, SavedSuite | undefined>): Promise<void> {
  const headlines = headlineTable(headlinesOf(suites));
  await fill(
    "docs/performance.md",
    new Map([
      ["overview", `${headlines}\n\nMeasured on ${machineOf(suites)}.`],
      ...[...suites].map(([name, saved]) => [name, suiteTables(saved)] as const),
    ]),
  );
  await fill("README.md", new Map([["speed", headlines]]));
}
