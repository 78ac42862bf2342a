import { inputOf, json } from "../workloads.ts";

/** The paths that a job's program is given in its environment. */
export function jobFiles(): { readonly input: string; readonly outputs: string; readonly failures: string } {
  const { INPUT: input = "", OUTPUTS: outputs = "", FAILURES: failures = "" } = process.env;
  return { input, outputs, failures };
}

const CSV_HEADER = "id,placedAt,customer,country,sku,quantity,cents,note";

/** An order as a row of eight cells. A tenth have a quoted cell, and a tenth a name that is not ASCII. */
function orderRow(id: number, bad: boolean): string {
  const customer = `${id % 10 === 3 ? "Cliente Nº" : "Customer"} ${id % 5000}`;
  const note =
    id % 10 === 7 ? '"Ring twice, and ask for ""the manager"""' : "Leave the parcel at the side door";
  const placedAt = new Date(1_700_000_000_000 + id * 1000).toISOString();
  return [
    id,
    placedAt,
    customer,
    id % 2 ? "FR" : "JP",
    `A-${id % 977}`,
    bad ? "" : 1 + (id % 3),
    399 + (id % 50),
    note,
  ].join();
}

/** The lines of each kind of input, of which 1% fail in a step. */
export const inputs = {
  jsonl: (count: number): string[] => json.input(count, 0.01),
  csv: (count: number): string[] => [CSV_HEADER, ...inputOf(orderRow)(count, 0.01)],
  // The peer stops at a broken element, so only whole ones are kept.
  json: (count: number): string[] => [
    "[",
    json
      .input(count, 0.02)
      .filter((line) => line.endsWith("}"))
      .join(",\n"),
    "]",
  ],
};

export function priceRow({ id, customer, country, quantity, cents }: Record<string, string>): object {
  if (!quantity) throw new RangeError(`Order ${id} has no quantity`);
  return { id: Number(id), customer, country, cents: Number(quantity) * Number(cents) };
}

const [, check, reshape] = json.steps;

export const priceOrder = (order: unknown): unknown => reshape.fn(check.fn(order));
