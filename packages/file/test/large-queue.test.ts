import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { memoryDeadLetters } from "@spillway/core";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { fileDeadLetters } from "../src/index.ts";
import { collect, contents, failure, lineOf, numbered, scratchPath } from "./helpers.ts";

const padded = (id: string, fields = {}) =>
  failure(id, { inputElement: `${id} ${"x".repeat(30_000)}`, ...fields });
const ids = numbered("id", 200);

async function largeQueue() {
  const path = scratchPath();
  const queue = fileDeadLetters(path);
  for (let at = 0; at < ids.length; at += 10)
    await queue.write(ids.slice(at, at + 10).map((id) => padded(id)));
  return { path, queue };
}

/** How many failures' lines some work parses. */
async function linesParsed(work: () => Promise<unknown>) {
  const parse = vi.spyOn(JSON, "parse");
  try {
    await work();
    return parse.mock.calls.filter(([text]) => text.startsWith('{"version"')).length;
  } finally {
    parse.mockRestore();
  }
}

/** The most lines of `padded` failures that lie after the index's last segment. */
const TAIL = 35;

describe("the index", () => {
  test("is kept by writers, so that a new reader parses only the end and what it gives", async () => {
    const { path } = await largeQueue();
    const queue = fileDeadLetters(path);
    const parsed = await linesParsed(async () => {
      expect(await queue.causes()).toMatchObject([{ count: 200 }]);
      expect(await collect(queue.read({ ids: ["id7"] }))).toHaveLength(1);
      expect(await collect(queue.read({ keyHashes: ["none"] }))).toEqual([]);
    });
    expect(parsed).toBeLessThan(TAIL + 3);
  });

  const mishaps: [string, (path: string) => void][] = [
    ["it is deleted", (path) => rmSync(`${path}.index`)],
    [
      "it is cut short",
      (path) => writeFileSync(`${path}.index`, readFileSync(`${path}.index`).subarray(0, 3000)),
    ],
    [
      "it is overwritten",
      (path) => writeFileSync(`${path}.index`, readFileSync(`${path}.index`).fill(7, 2500, 2600)),
    ],
    ["the queue is saved again", (path) => writeFileSync(path, readFileSync(path))],
  ];

  test.each(mishaps)("is built again once when %s", async (_, mishap) => {
    const { path } = await largeQueue();
    mishap(path);
    expect((await contents(path)).ids).toEqual(ids);
    expect(await linesParsed(() => fileDeadLetters(path).count())).toBeLessThan(TAIL);
  });

  test("that cannot be stored is kept in memory", async () => {
    const { path } = await largeQueue();
    rmSync(`${path}.index`);
    // As in a folder that is read-only, which would not stop root.
    mkdirSync(`${path}.write-lock`);
    const queue = fileDeadLetters(path);
    expect(await queue.count()).toBe(200);
    appendFileSync(path, lineOf("new"));
    expect(await linesParsed(async () => expect(await queue.count()).toBe(201))).toBe(1);
    expect(existsSync(`${path}.index`)).toBe(false);
  });

  test("is not left beside a file that is no queue", async () => {
    const path = scratchPath();
    writeFileSync(path, `{"order":"${"x".repeat(1000)}"}\n`.repeat(1500));
    expect((await contents(path)).damaged).toHaveLength(1500);
    expect(readdirSync(dirname(path))).toEqual(["file.jsonl"]);
  });

  test("notices an edit that keeps the file's size, also after a later write", async () => {
    const { path, queue } = await largeQueue();
    expect(await queue.count({ step: "Price" })).toBe(0);
    writeFileSync(path, readFileSync(path, "utf8").replace('"Parse"', '"Price"'));
    await queue.write([failure("later")]);
    for (const reader of [queue, fileDeadLetters(path)])
      expect(await reader.count({ step: "Price" })).toBe(1);
  });

  test("outlasts a compaction, and so does a page's cursor", async () => {
    const { path, queue } = await largeQueue();
    const { cursors } = await queue.page({}, { size: 50, order: "oldest" });
    await fileDeadLetters(path).remove(ids.slice(20, 60));
    expect(await linesParsed(() => fileDeadLetters(path).count())).toBe(0);
    const { failures } = await queue.page({}, { size: 2, order: "oldest", after: cursors.at(-1) });
    expect(failures.map(({ id }) => id)).toEqual(["id60", "id61"]);
  });

  test("agrees with the memory queue on any series of changes by two writers and an editor", async () => {
    const some = fc.uniqueArray(fc.constantFrom(...numbered("id", 12)), { maxLength: 5 });
    const kind = fc.constantFrom("write", "write", "remove", "replace", "append by hand", "tear", "erase");
    const property = fc.asyncProperty(
      fc.array(fc.tuple(kind, some, some, fc.nat(1)), { minLength: 8 }),
      async (series) => {
        const path = scratchPath();
        const queues = [0, 1].map(() => fileDeadLetters(path, { onDamaged() {} }));
        const model = memoryDeadLetters();
        for (const [step, [action, remove, added, who]] of series.entries()) {
          const add = added.map((id) =>
            failure(id, { fingerprint: `f${step}`, stackTrace: "x".repeat(200_000) }),
          );
          const queue = queues[who]!;
          if (action === "tear") appendFileSync(path, '\n{"version":1,"id":"torn');
          if (action === "erase" && existsSync(path)) await queue.erase();
          if (action === "append by hand") {
            appendFileSync(path, add.map((each) => `\n${JSON.stringify(each)}`).join(""));
            await model.write(add);
          }
          for (const each of [queue, model]) {
            if (action === "write") await each.write(add);
            if (action === "remove") await each.remove(remove);
            if (action === "replace") await each.replace({ remove, add });
          }
          const reader = step % 3 === 2 ? fileDeadLetters(path, { onDamaged() {} }) : queues[step % 3]!;
          const [found, expected] = await Promise.all(
            [reader, model].map(async (each) =>
              (await collect(each.read())).map((f) => f.id + f.fingerprint),
            ),
          );
          expect(found).toEqual(expected);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

test("a replacement that is cut short at any line, or inside one, is not made at all", async () => {
  const path = scratchPath();
  const before = lineOf("a") + lineOf("b");
  writeFileSync(path, before);
  const queue = fileDeadLetters(path);
  const change = { remove: ["a"], add: [failure("c"), failure("a")] };
  const release = await queue.lock();
  await queue.replace(change);
  const whole = readFileSync(path, "utf8");
  await release();
  const lineEnds = [...whole.matchAll(/\n/g)].map(({ index }) => index + 1).slice(2, -1);
  for (const cut of [before.length + 20, ...lineEnds, ...lineEnds.map((end) => end + 200)]) {
    writeFileSync(path, whole.slice(0, cut));
    expect((await contents(path)).ids).toEqual(["a", "b"]);
    await fileDeadLetters(path).replace(change);
    expect(await contents(path)).toEqual({ ids: ["b", "c", "a"], damaged: [] });
  }
});

describe("a shared origin", () => {
  const origin = "origin ".repeat(20_000);
  const siblings = numbered("s", 100).map((id) =>
    failure(id, {
      fannedOut: true,
      originStep: "Split",
      originElement: origin,
      originElementBytes: btoa(origin),
      originElementCoder: "utf8",
    }),
  );

  test("is stored once, given back whole, and goes with the last of its failures", async () => {
    const path = scratchPath();
    const queue = fileDeadLetters(path);
    await queue.write(siblings);
    expect(statSync(path).size).toBeLessThan(origin.length * 5);
    await queue.remove(numbered("s", 99));
    expect(JSON.stringify(await collect(queue.read())) === JSON.stringify(siblings.slice(99))).toBe(true);
    await queue.remove(["s99"]);
    await queue.close();
    expect(statSync(path).size).toBe(0);
  });
});

describe("erase", () => {
  test("leaves nothing of removed failures in the file, its index, a draft or a torn copy", async () => {
    const { path, queue } = await largeQueue();
    const secret = padded("secret-id", { pipelineStep: "secret step", inputElement: "secret text" });
    appendFileSync(path, `${JSON.stringify(secret).slice(0, -50)}\n`);
    await queue.write([secret, ...numbered("more", 50).map((id) => padded(id))]);
    await fileDeadLetters(path, { onDamaged() {} }).count();
    writeFileSync(`${path}.compacting`, readFileSync(path));
    const holding = () =>
      readdirSync(dirname(path)).filter((name) => readFileSync(join(dirname(path), name)).includes("secret"));
    expect(holding()).toHaveLength(3);

    const release = await queue.lock();
    await queue.remove(["secret-id"]);
    await queue.erase();
    await release();
    expect(holding()).toEqual([]);
    expect(await queue.count()).toBe(250);
  });

  test("rejects if it cannot", async () => {
    const path = scratchPath();
    writeFileSync(path, `${lineOf("a")}{"removed":["a"]}\n`);
    mkdirSync(`${path}.compacting`);
    await expect(fileDeadLetters(path).erase()).rejects.toThrow(`Cannot erase removed failures from ${path}`);
  });

  test.each([false, true])(
    "and remove reject once the file has been moved (made again: %s)",
    async (again) => {
      const path = scratchPath();
      writeFileSync(path, lineOf("a"));
      const queue = fileDeadLetters(path);
      const release = await queue.lock();
      renameSync(path, `${path}.old`);
      if (again) await fileDeadLetters(path).write([failure("b")]);
      await expect(queue.remove(["a"])).rejects.toThrow("it has been moved");
      await expect(queue.erase()).rejects.toThrow("it has been moved");
      await release();
    },
  );
});
