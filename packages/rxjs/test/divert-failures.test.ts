import { CollectionComposer, type Failure, FailureSinkError, memoryDeadLetters } from "@spillway/core";
import { concat, filter, lastValueFrom, NEVER, of, range, Subject, take, throwError, toArray } from "rxjs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { applyComposer, concatMapStep, divertFailures, mapStep, mergeMapStep, track } from "../src/index.ts";
import { failOn, heldSink, inputsOf, observe } from "./support.ts";

const check = (...bad: number[]) => mapStep("Check", failOn(...bad));

describe("divertFailures", () => {
  it("batches, passes outputs at once, and completes only when all is stored", async () => {
    const sink = heldSink();
    const source = new Subject<number>();
    const seen = observe(source.pipe(track(), check(1, 2, 4, 5), divertFailures(sink)));
    for (const value of [1, 2, 3]) source.next(value);
    const first = await sink.nth(0);
    source.next(4);
    source.next(5);
    source.complete();
    first.resolve();
    const second = await sink.nth(1);
    expect(seen).toMatchObject({ values: [3], completed: false });
    second.resolve();
    await seen.ended;
    expect(seen.completed).toBe(true);
    expect(sink.writes.map(({ batch }) => inputsOf(batch))).toEqual([
      ["1", "2"],
      ["4", "5"],
    ]);
  });

  it("gives the source's error after the earlier failures are stored, those in flight included", async () => {
    const sink = heldSink();
    const broken = new Error("Source");
    const seen = observe(
      concat(
        of(1),
        throwError(() => broken),
      ).pipe(
        track(),
        mergeMapStep("Check", async (value) => failOn(1)(value)),
        divertFailures(sink),
      ),
    );
    const write = await sink.nth(0);
    expect(seen.error).toBeUndefined();
    write.resolve();
    await seen.ended;
    expect(seen.error).toBe(broken);
  });

  it("errors with every unstored failure when the sink throws, and leaves its source", async () => {
    const sink = heldSink();
    const source = new Subject<number>();
    const seen = observe(source.pipe(track(), check(1, 2), divertFailures(sink)));
    source.next(1);
    const write = await sink.nth(0);
    source.next(2);
    const cause = new Error("Disk full");
    write.reject(cause);
    await seen.ended;
    expect(seen.error).toBeInstanceOf(FailureSinkError);
    expect(seen.error).toMatchObject({ cause, message: expect.stringContaining("Disk full") });
    expect(inputsOf((seen.error as FailureSinkError).failures)).toEqual(["1", "2"]);
    expect(sink.writes).toHaveLength(1);
    expect(source.observed).toBe(false);
  });

  it.each([
    ["throws", () => failOn(0)(0)],
    ["rejects", async () => failOn(0)(0)],
  ])("errors with the failure when the callback %s", async (_, callback) => {
    const seen = observe(concat(of(1), NEVER).pipe(track(), check(1), divertFailures(callback)));
    await seen.ended;
    expect(seen.error).toMatchObject({ cause: { message: "Bad 0" }, failures: [{ inputElement: "1" }] });
  });

  it("feeds an Observer and leaves it open, for other pipes", () => {
    const failures = new Subject<Failure>();
    const seen = observe(failures);
    const stream = of(1, 2).pipe(track(), check(1), divertFailures(failures));
    expect(observe(stream)).toMatchObject({ values: [2], completed: true });
    observe(stream);
    expect(inputsOf(seen.values)).toEqual(["1", "1"]);
  });

  it("writes to every sink, and is not stopped by a reporter", async () => {
    const stored: Failure[] = [];
    const reporter = { stores: false as const, write: vi.fn(() => Promise.reject(new Error("Down"))) };
    const sink = { write: async (batch: readonly Failure[]) => void stored.push(...batch) };
    const seen = observe(of(1).pipe(track(), check(1), divertFailures([reporter, sink])));
    await seen.ended;
    expect(seen.completed).toBe(true);
    expect(reporter.write).toHaveBeenCalledExactlyOnceWith(stored);
  });

  it("stores what was recorded before a take, and logs a sink that breaks after it", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    const sink = heldSink();
    expect(observe(range(1, 9).pipe(track(), check(1, 5), divertFailures(sink), take(1))).values).toEqual([
      2,
    ]);
    (await sink.nth(0)).reject(new Error("Disk full"));
    await vi.waitFor(() => expect(logged).toHaveBeenCalledOnce());
    expect(inputsOf(logged.mock.calls[0]![0].failures)).toEqual(["1"]);
  });

  it("stores every failure that a step is holding at an unsubscribe, however many", () => {
    const ids = new Set<string>();
    const callback = vi.fn((failure: Failure) => ids.add(failure.id));
    const reused = new Error("Bad");
    observe(
      range(0, 25_001).pipe(
        track(),
        mapStep("Check", (value) => {
          if (value > 0) throw reused;
        }),
        concatMapStep("Stuck", () => NEVER),
        divertFailures(callback),
      ),
    ).unsubscribe();
    expect([ids.size, callback.mock.calls.length]).toEqual([25_000, 25_000]);
  });

  it("does not bring back a failure that a filter dropped", () => {
    const callback = vi.fn();
    const onlyGood = filter((outcome: { ok: boolean }) => outcome.ok) as never;
    expect(observe(of(1, 2).pipe(track(), check(1), onlyGood, divertFailures(callback))).completed).toBe(
      true,
    );
    expect(callback).not.toHaveBeenCalled();
  });

  it("errors past its backlog limit, after storing that backlog", async () => {
    const sink = heldSink();
    const seen = observe(
      range(1, 9).pipe(track(), check(1, 2, 3, 4), divertFailures(sink, { maxBacklog: 2 })),
    );
    const write = await sink.nth(0);
    write.resolve();
    await seen.ended;
    expect(inputsOf(write.batch)).toEqual(["1", "2", "3"]);
    expect(String(seen.error)).toContain("divertFailures has a backlog of over 2");
  });
});

it("a queue gets the bytes for a replay through a fix to an earlier operator, and another sink gets none", async () => {
  const queue = memoryDeadLetters();
  const others = [];
  const upper = ({ city }) => city.toUpperCase();
  const orders = of({ addr: "b" }).pipe(
    track(),
    concatMapStep("Pick", async ({ address }) => ({ city: address })),
    mapStep("Upper", upper),
    divertFailures([queue, { write: async (batch) => void others.push(...batch) }]),
  );
  await lastValueFrom(orders, { defaultValue: undefined });
  expect(others).toMatchObject([{ originElement: null, originElementBytes: null }]);

  const outputs = [];
  await CollectionComposer.create()
    .map("Pick", ({ addr }) => ({ city: addr }))
    .map("Upper", upper)
    .replay(queue, { outputs: { write: async (batch) => void outputs.push(...batch) } });
  expect(outputs).toEqual(["B"]);
});

it("a key that a queue holds is held in a later subscription, until its failures are removed", async () => {
  const queue = memoryDeadLetters();
  const composer = CollectionComposer.create()
    .withKey((event) => event[0])
    .map("Apply", (event) => (event === "a1" ? BigInt(event) : event));
  const run = (...events) =>
    lastValueFrom(of(...events).pipe(applyComposer(composer), divertFailures(queue), toArray()));
  await run("a1");
  expect(await run("a2", "b1")).toEqual(["b1"]);
  for await (const { id } of queue.read()) await queue.remove([id]);
  expect(await run("a3")).toEqual(["a3"]);
});
