import { startServer } from "../bigquery/server.ts";
import { failure, order } from "../bigquery/tables.ts";
import { jsonWriter, type OpenWriter, spillway } from "../bigquery/writers.ts";
import { elementsPerSecond } from "../harness/measure.ts";
import type { Contestant, Row, Suite } from "../harness/suite.ts";
import { timesAsFast } from "../harness/targets.ts";

const BATCH_ROWS = 500;

function row(table: string, item: (id: number) => object, inFlight: number): Row {
  const contestant =
    (open: OpenWriter): Contestant =>
    async (trial) => {
      const batches = Array.from({ length: trial.quick ? 8 : 60 }, (_, batch) =>
        Array.from({ length: BATCH_ROWS }, (_, index) => item(batch * BATCH_ROWS + index)),
      );
      const write = await open(trial, table);
      const ask = async (path: string) => (await fetch(`${trial.shared.http}/${path}`)).json();
      return elementsPerSecond(trial, {
        elements: batches.length * BATCH_ROWS,
        prepare: () => ask("clear"),
        run() {
          const waiting = batches.values();
          const lanes = Array.from({ length: inFlight }, async () => {
            for (const batch of waiting) await write(batch);
          });
          return Promise.all(lanes);
        },
        results: () => ask(`take/${table}`),
      });
    };
  return {
    name: `${table}, ${BATCH_ROWS} rows a write, ${inFlight} in flight`,
    unit: "elements/s",
    contestants: { Spillway: contestant(spillway), JSONWriter: contestant(jsonWriter) },
    targets: [timesAsFast(1, "JSONWriter")],
  };
}

/** Rows through the official gRPC client to a loopback server: the client's cost, with no network or service. */
export const suite: Suite = {
  rows: [row("orders", order, 1), row("failures", failure, 1)],
  async setUp() {
    const server = await startServer();
    return {
      shared: { grpcPort: String(server.grpcPort), http: `http://127.0.0.1:${server.httpPort}` },
      tearDown: async () => server.stop(),
    };
  },
};
