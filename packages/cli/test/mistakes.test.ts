import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { describe, expect } from "vitest";
import { describeWithRedis, freePort } from "../../redis/test/redis-server.ts";
import { FIXED } from "./pipelines.ts";
import { expectRefusal, failure, fileQueue, test, useRedis } from "./queues.ts";

const COMMANDS = ["run", "summary", "list", "show", "export", "edit", "replay", "purge", "ui"];
const GROUP = ["--stream", "orders", "--group", "pricing"];

describe("usage", () => {
  test.for(COMMANDS)(
    "%s --help has an example, and the filters if it reads a queue",
    async (command, { user }) => {
      const { code, stdout } = await user.spillway([command, "--help"]);
      expect(code).toBe(0);
      expect(stdout).toMatch(new RegExp(`Examples?:\n  spillway ${command} `));
      const filters = [
        "step",
        "type",
        "fingerprint",
        "since",
        "until",
        "text",
        "containing",
        "context",
        "limit",
      ];
      expect(filters.filter((filter) => stdout.includes(`\n  --${filter} `))).toEqual(
        command === "run" ? [] : filters,
      );
      expect(stdout).toContain("\n  --json ");
    },
  );

  test("--help loads no adapter, compiler or server", async ({ user }) => {
    const { stderr } = await user.spillway(["--help"], { env: { NODE_DEBUG: "esm" } });
    expect(stderr).toContain("/commander/");
    expect(stderr).not.toMatch(/\/(core|file|redis)\/dist\/|\/(ioredis|tsx|hono)\//);
  });

  test("no command gets the help, as wrong usage", async ({ user }) => {
    const { code, stdout, stderr } = await user.spillway([]);
    expect([code, stdout]).toEqual([2, ""]);
    for (const command of COMMANDS) expect(stderr).toContain(`\n  ${command} `);
  });

  test.for([
    [["sumary", "dead.jsonl"], "Did you mean summary?"],
    [["list"], "Missing required argument 'job'"],
    [["list", "dead.jsonl", "--stream", "orders"], "are for Redis"],
    [["list", "dead.jsonl", "--since", "1h", "--until", "2h"], "--since must be earlier"],
    [["export", "dead.jsonl", "--json", "--format", "csv"], "either"],
  ] as const)("%j exits with 2", async ([args, reason], { user }) => {
    await fileQueue(user, [failure(1)]);
    expectRefusal(await user.spillway(args), 2, reason);
  });
});

describe("a wrong file", () => {
  test.for([["summary"], ["purge", "--yes"], ["ui"]])(
    "%s refuses a path with no file, and creates none",
    async ([command, ...rest], { user }) => {
      expectRefusal(
        await user.spillway([command!, "typo.jsonl", ...rest]),
        1,
        "typo.jsonl: there is no such file. Check the path.",
      );
      expect(existsSync(user.path("typo.jsonl"))).toBe(false);
    },
  );

  test("a directory is no queue", async ({ user }) => {
    mkdirSync(user.path("dead"));
    expectRefusal(await user.spillway(["list", "dead"]), 1, "it is a directory");
  });

  test.for([
    [1, '{"order":1}'],
    [5000, '{"order":1}'],
    [1, "order,total"],
    [1, '{"version":1,"id":"ord_1"}'],
  ] as const)("nor are %i lines of %s", async ([lines, line], { user }) => {
    user.write("orders.jsonl", `${line}\n`.repeat(lines));
    expectRefusal(
      await user.spillway(["summary", "orders.jsonl"]),
      1,
      "orders.jsonl is not a dead-letter queue",
    );
  });

  test("a queue whose first line is damaged is still one", async ({ user }) => {
    user.write("dead.jsonl", `garbage\n${JSON.stringify(failure(1))}\n`);
    expect(JSON.parse((await user.spillway(["list", "dead.jsonl", "--json"])).stdout)).toHaveLength(1);
  });

  test("a queue of a newer version is not taken for an empty one", async ({ user }) => {
    user.write("dead.jsonl", `${JSON.stringify({ ...failure(1).toJSON(), version: 2 })}\n`);
    expectRefusal(await user.spillway(["summary", "dead.jsonl"]), 1, "has version 2");
  });

  test("a queue whose first write was cut short is still one", async ({ user }) => {
    user.write("dead.jsonl", JSON.stringify(failure(1)).slice(0, 50));
    expect(await user.spillway(["list", "dead.jsonl", "--json"])).toMatchObject({ code: 0, stdout: "[]\n" });
  });

  test("an export cannot be appended to its own queue", async ({ user }) => {
    await fileQueue(user, [failure(1)]);
    expectRefusal(
      await user.shell(["export", "dead.jsonl"], ">> dead.jsonl"),
      2,
      "The queue and the output are the same file",
    );
  });
});

describe("a wrong server", () => {
  test("where nothing listens", async ({ user }) => {
    const address = `127.0.0.1:${await freePort()}`;
    const ended = await user.spillway(["summary", `redis://:hunter2@${address}`, ...GROUP]);
    expectRefusal(ended, 1, `Cannot connect to redis://${address}: nothing listens there. Start Redis`);
  });

  test("that is not Redis", async ({ user, onTestFinished }) => {
    const server = createServer((socket) =>
      socket
        .on("error", () => {})
        .resume()
        .end("HTTP/1.1 400 Bad Request\r\n\r\n"),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const url = `redis://127.0.0.1:${(server.address() as AddressInfo).port}`;
    expectRefusal(await user.spillway(["summary", url, ...GROUP]), 1, "Check the host and port");
  });
});

describeWithRedis("Redis with a password", () => {
  const PASSWORD = "hunter2/p@ss#word";
  const scratch = useRedis([`requirepass "${PASSWORD}"`], PASSWORD);
  const withPassword = (password: string) => scratch.server.url.replace("//", `//:${password}@`);
  const env = { REDIS_PASSWORD: PASSWORD };

  test("takes it from the URL or the environment, and never prints it", async ({ user }) => {
    const { args, key } = await scratch.makeQueue(user, [failure(1)]);
    const expected = {
      code: 0,
      stdout: "",
      stderr: `No failure in ${key} on ${scratch.server.url} matches.\n`,
    };
    const filter = ["--step", "Nope"];
    expect(await user.spillway(["list", ...args, ...filter], { env })).toEqual(expected);
    expect(
      await user.spillway(["list", withPassword(encodeURIComponent(PASSWORD)), "--key", key, ...filter]),
    ).toEqual(expected);
  });

  test("says when it is missing or wrong", async ({ user }) => {
    expectRefusal(
      await user.spillway(["list", scratch.server.url, ...GROUP]),
      1,
      "it wants a password. Set REDIS_PASSWORD.",
    );
    const ended = await user.spillway(["list", withPassword("hunter3"), ...GROUP], {
      env: { SPILLWAY_DEBUG: "1" },
    });
    expect(ended.stderr).toContain("it refused the user or password");
    expect(ended.stderr).not.toContain("hunter3");
  });

  test("keeps it out of the message when the URL is misplaced or malformed", async ({ user }) => {
    const url = withPassword(PASSWORD);
    for (const args of [
      [url],
      ["list", url, ...GROUP],
      ["list", `--url=${url}`],
      ["list", url.replace("redis://", "")],
      ["run", url, "--dead-letters", "dead.jsonl"],
    ]) {
      const { code, stderr } = await user.spillway(args);
      expect(code).not.toBe(0);
      expect(stderr).toMatch(/^spillway: .*\n$/);
      expect(stderr).not.toMatch(/hunter2|ss#word/);
    }
  });

  test("a stream of other data is neither read as a queue nor written to", async ({ user }) => {
    await scratch.redis.xadd("invoices", "*", "total", "20");
    user.write("pipeline.js", FIXED);
    const queue = [scratch.server.url, "--key", "invoices"];
    for (const command of [["summary"], ["run", "pipeline.js", "--dead-letters"]]) {
      const ended = await user.spillway([...command, ...queue], { env, input: "{" });
      expectRefusal(ended, 1, /invoices on .* is not a dead-letter queue/);
    }
    expect(await scratch.redis.xlen("invoices")).toBe(1);
  });

  test("a mistyped group, stream or database is no empty queue", async ({ user }) => {
    await scratch.redis.xgroup("CREATE", "orders", "pricing", "0", "MKSTREAM");
    const summary = (url: string, ...rest: string[]) => user.spillway(["summary", url, ...rest], { env });
    const { url } = scratch.server;
    expectRefusal(
      await summary(url, "--stream", "orders", "--group", "prizing"),
      1,
      'Check --stream and --group. The groups of "orders" are: pricing.',
    );
    expectRefusal(
      await summary(url, "--stream", "ordres", "--group", "pricing"),
      1,
      'There is no stream "ordres".',
    );
    expectRefusal(await summary(`${url}/99`, ...GROUP), 1, "it has no such database");
    expectRefusal(await summary(url, "--stream", "orders"), 2, "needs --stream and --group, or --key");
  });
});
