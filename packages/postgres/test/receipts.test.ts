import { expect, test } from "vitest";
import { describeWithPostgres } from "../../../test-support/postgres.ts";
import { postgresSink } from "../src/index.ts";
import { codesOf, databaseWith, range } from "./fixture.ts";

const scope = { scope: "stream" };
const record = (id, ...values) => ({ id, outputs: values.map((n) => ({ n })) });
const listRefusals = (_index, refusals) => codesOf(refusals).join();

describeWithPostgres("receipts", (newUrl) => {
  async function setUp() {
    const database = await databaseWith(await newUrl(), "CREATE TABLE t (n int CHECK (n > 0))");
    const newSink = () => postgresSink({ pool: database.pool, table: "t" });
    return { ...database, sink: newSink(), newSink, stored: () => database.column("TABLE t ORDER BY n") };
  }

  test("tell what became of a record at its first delivery", async () => {
    const { sink, stored } = await setUp();
    const first = [record("a", 1), record("b"), record("c", 2, 0), record("a", 9)];
    expect(
      await sink.writeOnce(
        first,
        (index, refusals) => (index === 1 ? "failed \0" : listRefusals(index, refusals)),
        scope,
      ),
    ).toEqual([
      { isRepeat: false, note: "" },
      { isRepeat: false, note: "failed \0" },
      { isRepeat: false, note: "1: 23514" },
      { isRepeat: true, note: "" },
    ]);
    expect(await sink.writeOnce([record("a"), record("b", 8), record("d", 3)], () => "new", scope)).toEqual([
      { isRepeat: true, note: "" },
      { isRepeat: true, note: "failed \0" },
      { isRepeat: false, note: "new" },
    ]);
    await sink.writeOnce([record("a", 4)], listRefusals, { scope: "another stream" });
    expect(await stored()).toEqual([1, 2, 3, 4]);
  });

  test("that are forgotten still keep a late consumer out", async () => {
    const { sink, newSink, stored, column } = await setUp();
    await sink.writeOnce([record("a", 1), record("c", 3)], listRefusals, scope);
    await sink.forgetBefore("c", scope);
    await sink.forgetBefore("a", scope);
    expect(await column("SELECT id FROM spillway_receipts")).toEqual(["c"]);
    expect(
      await newSink().writeOnce([record("a", 1), record("b", 2), record("c", 3)], listRefusals, scope),
    ).toEqual([
      { isRepeat: true, note: undefined },
      { isRepeat: true, note: undefined },
      { isRepeat: true, note: "" },
    ]);
    expect(await stored()).toEqual([1, 3]);
  });

  test("let one of several rivals store each record, while they are being forgotten", async () => {
    const { newSink, stored } = await setUp();
    const idOf = (n) => String(n).padStart(4, "0");
    await Promise.all(
      [3, 5, 8, 15].map(async (size) => {
        const sink = newSink();
        for (let from = 1; from <= 120; from += size) {
          await sink.writeOnce(
            range(size, from).map((n) => record(idOf(n), n)),
            listRefusals,
            scope,
          );
          await sink.forgetBefore(idOf(from + size), scope);
        }
      }),
    );
    expect(await stored()).toEqual(range(120, 1));
  });
});
