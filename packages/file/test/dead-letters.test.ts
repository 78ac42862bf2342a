import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
  mkdirSync,
} from "node:fs";
import { dirname } from "node:path";
import { memoryDeadLetters } from "@spillway/core";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fileDeadLetters } from "../src/index.ts";
import { collect, contents, failure, lineOf, numbered, scratchPath } from "./helpers.ts";

function saved(...parts: (string | Uint8Array)[]) {
  const path = scratchPath();
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))));
  return path;
}

function warnings() {
  const spy = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy.mock.calls;
}

const failures = (ids: string[]) => ids.map((id) => failure(id));

test("agrees with the memory queue on any series of changes", async () => {
  const ids = fc.array(fc.constantFrom("a", "b", "c", 'd"\n', "é"), { maxLength: 4 });
  const changes = fc.array(fc.tuple(fc.constantFrom("write", "remove"), ids), { maxLength: 8 });
  const property = fc.asyncProperty(changes, fc.boolean(), async (series, locked) => {
    const path = scratchPath();
    const [queue, model] = [fileDeadLetters(path), memoryDeadLetters()];
    const release = locked ? await queue.lock() : undefined;
    for (const [action, batch] of series) {
      for (const each of [queue, model]) {
        await (action === "write" ? each.write(failures(batch)) : each.remove(batch));
      }
    }
    const expected = { ids: (await collect(model.read())).map(({ id }) => id), damaged: [] };
    expect(await contents(path)).toEqual(expected);
    await release?.();
    expect(await contents(path)).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

describe("damage", () => {
  test("a last line torn at any byte does not swallow the next append", async () => {
    const torn = Buffer.from(lineOf("torn", { inputElement: "🌊" }));
    const inCharacter = torn.indexOf("🌊") + 2;
    for (const length of [torn.indexOf("torn") + 1, inCharacter, torn.length - 2]) {
      const path = saved(lineOf("a"), torn.subarray(0, length));
      expect(await contents(path)).toEqual({ ids: ["a"], damaged: [2] });
      await fileDeadLetters(path).write([failure("b")]);
      expect(await contents(path)).toEqual({ ids: ["a", "b"], damaged: [2] });
    }
  });

  const damage: [string, string | Uint8Array, string][] = [
    ["half a record", lineOf("gone").slice(0, 200), "not one whole JSON value"],
    ["two records run together", lineOf("gone").slice(0, 200) + lineOf("x").trim(), "not one whole JSON"],
    ["a missing field", '{"version":1,"id":"x"}', "timestamp must be"],
    ["a newer version", lineOf("gone").trim().replace('"version":1', '"version":2'), "version 2"],
    ["half a removal", '{"removed":["a","b"', "not one whole JSON value"],
    ["other JSON", '{"removed":["a"],"by":"hand"}', "Not a Failure record"],
    ["null", "null", "must be an object"],
    ["zeros", Buffer.alloc(100), "not one whole JSON value"],
    ["bytes that are not UTF-8", Buffer.from([0xff, 0xfe, 0x80]), "not valid UTF-8"],
  ];

  test.each(damage)("a line with %s is reported, kept, and hides nothing", async (_, line, reason) => {
    const path = saved(lineOf("a"), lineOf("gone"), line, "\n", lineOf("b"));
    const onDamaged = vi.fn();
    const queue = fileDeadLetters(path, { onDamaged });
    expect(await collect(queue.read({ ids: ["a", "b"] }))).toHaveLength(2);
    expect(onDamaged.mock.calls).toMatchObject([[3, { message: expect.stringContaining(reason) }]]);

    await queue.remove(["a", "gone", "b"]);
    expect(readFileSync(path)).toEqual(Buffer.concat([Buffer.from(line), Buffer.from("\n")]));
    await queue.write([failure("c")]);
    expect(await contents(path)).toEqual({ ids: ["c"], damaged: [1] });
  });

  test("is a process warning by default, once for each of ten lines, and quotes nothing", async () => {
    const seen = warnings();
    const path = saved(lineOf("a"), "hunter2\n".repeat(50));
    const queue = fileDeadLetters(path);
    await collect(queue.read());
    await collect(queue.read());
    expect(seen).toHaveLength(10);
    expect(seen[0]).toEqual([
      `Line 2 of ${path} is damaged, and is kept but not read. The line is not one whole JSON value.`,
      { code: "SPILLWAY_DAMAGED_LINE" },
    ]);
  });
});

describe("a file saved by an editor", () => {
  const clean = `${lineOf("a")}${lineOf("b")}{"removed":["a"]}\n${lineOf("c")}`;

  test.each([
    ["a byte order mark", `\ufeff${clean}`],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["blank lines", clean.replaceAll("\n", "\n \n")],
    ["no last newline", clean.trim()],
    ["spaces", clean.replaceAll('{"', ' { "').replaceAll('":', '" : ')],
  ])("with %s reads and changes the same", async (_, text) => {
    const path = saved(text);
    expect(await contents(path)).toEqual({ ids: ["b", "c"], damaged: [] });
    await fileDeadLetters(path).write([failure("d")]);
    await fileDeadLetters(path).remove(["b"]);
    expect(await contents(path)).toEqual({ ids: ["c", "d"], damaged: [] });
  });

  test("as UTF-16 is refused by name, and left as it is", async () => {
    const bytes = Buffer.from(`\ufeff${clean}`, "utf16le");
    const path = saved(bytes);
    await expect(contents(path)).rejects.toThrow(`Cannot read ${path}: it is UTF-16`);
    await expect(fileDeadLetters(path).remove(["b"])).rejects.toThrow("it is UTF-16");
    expect(readFileSync(path)).toEqual(bytes);
  });
});

describe("disk space", () => {
  const ids = numbered("id", 3000);

  test.each([true, false])("comes back when all is removed in batches (locked: %s)", async (locked) => {
    const path = scratchPath();
    const queue = fileDeadLetters(path);
    await queue.write(failures(ids));
    const release = locked ? await queue.lock() : undefined;
    for (let at = 0; at < ids.length; at += 100) await queue.remove(ids.slice(at, at + 100));
    await release?.();
    expect(statSync(path).size).toBe(0);
    expect(readdirSync(dirname(path))).toEqual(["file.jsonl"]);
  });

  test("is not bought by copying the file at every removal", async () => {
    const path = saved(...ids.map((id) => lineOf(id)));
    const queue = fileDeadLetters(path);
    for (const id of ids.slice(0, 20)) await queue.remove([id]);
    expect(readFileSync(path, "utf8").match(/^\{"removed"/gm)).toHaveLength(19);
    await queue.close();
    expect(
      readFileSync(path, "utf8") ===
        ids
          .slice(20)
          .map((id) => lineOf(id))
          .join(""),
    ).toBe(true);
  });

  test("comes back under an open read, which still sees what it began with", async () => {
    const path = saved(...ids.map((id) => lineOf(id)));
    const seen: string[] = [];
    for await (const { id } of fileDeadLetters(path).read()) {
      if (seen.push(id) > 1) continue;
      await fileDeadLetters(path).remove(ids);
      expect(statSync(path).size).toBe(0);
    }
    expect(seen).toEqual(ids);
  });

  test("that cannot be given back is a warning, and the removal holds", async () => {
    const seen = warnings();
    const path = saved(lineOf("a"), lineOf("b"));
    mkdirSync(`${path}.compacting`);
    await fileDeadLetters(path).remove(["a"]);
    expect(seen).toEqual([[expect.stringContaining(path), { code: "SPILLWAY_NOT_COMPACTED" }]]);
    expect((await contents(path)).ids).toEqual(["b"]);
  });
});

describe("the file", () => {
  const mode = (path: string) => statSync(path).mode & 0o777;

  test("is not created by reading or removing", async () => {
    const path = scratchPath();
    await fileDeadLetters(path).remove(["a"]);
    expect(await contents(path)).toEqual({ ids: [], damaged: [] });
    expect(readdirSync(dirname(path))).toEqual([]);
  });

  test("is for its owner only, also if it was open to all, and after compaction", async () => {
    for (const path of [scratchPath(), saved("")]) {
      await fileDeadLetters(path).write(failures(["a", "b"]));
      expect(mode(path)).toBe(0o600);
      await fileDeadLetters(path).remove(["a"]);
      expect(mode(path)).toBe(0o600);
    }
  });

  test("stays shared with a group if its owner chose that", async () => {
    const path = saved(lineOf("a"), lineOf("b"));
    chmodSync(path, 0o660);
    await fileDeadLetters(path).remove(["a"]);
    expect(mode(path)).toBe(0o660);
  });

  test("shares its lock with a link to it, which compaction leaves a link", async () => {
    const [path, link] = [saved(lineOf("a"), lineOf("b")), scratchPath()];
    symlinkSync(path, link);
    const release = await fileDeadLetters(path).lock();
    await expect(fileDeadLetters(link).lock({ signal: AbortSignal.timeout(50) })).rejects.toThrow("timeout");
    await release();
    await fileDeadLetters(link).remove(["a"]);
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(readFileSync(path, "utf8")).toBe(lineOf("b"));
  });

  test("is named in errors, with the cause", async () => {
    const folder = dirname(scratchPath());
    await expect(contents(folder)).rejects.toThrow(`Cannot read ${folder}: it is a directory`);
    const below = `${saved("")}/dead.jsonl`;
    await expect(fileDeadLetters(below).write([failure("a")])).rejects.toThrow(`Cannot write to ${below}: E`);
    await expect(fileDeadLetters(below).remove("a" as never)).rejects.toThrow("an array of ids");
  });
});
