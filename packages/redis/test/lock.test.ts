import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { Failure } from "@spillway/core";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { closedAfterTest, DEAD, gate, ioredisVersions, ordersOn, scratch } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";

const LOCK = `${DEAD}:lock`;
const failure = Failure.from("Parse", "a", new Error("Broken"));
const change = { remove: [], add: [failure] };

async function blockedHolder(url) {
  const holder = fileURLToPath(new URL("lock-holder.mjs", import.meta.url));
  const child = spawn(process.execPath, [holder, url], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  return child;
}

/** Who holds the lock, or nothing if it could be taken. */
async function holderOf(queue) {
  const impatience = new AbortController();
  const onWait = (holder) => impatience.abort(holder);
  return queue.lock({ signal: impatience.signal, onWait }).then((release) => release(), String);
}

describeWithRedis("a queue's lock", () => {
  test("stays with a holder whose event loop is blocked, for minutes, and names it", async () => {
    const { server, redis, queue } = await scratch();
    const holder = await blockedHolder(server.url);
    expect(await holderOf(queue)).toMatch(`process ${holder.pid} on `);
    expect(await redis.pttl(LOCK)).toBeGreaterThan(300_000);
    holder.stdin.end();
    expect(await once(holder, "close")).toEqual([0, null]);
  });

  test("is free as soon as its holder is killed", async () => {
    const { server, queue } = await scratch();
    const holder = await blockedHolder(server.url);
    holder.kill("SIGKILL");
    await once(holder, "close");
    expect(await holderOf(queue)).toBeUndefined();
  });

  test("is a short lease where channels are denied", async () => {
    const { server, redis, queue } = await scratch();
    await redis.acl("SETUSER", "app", "on", ">secret", "~*", "+@all", "resetchannels");
    const limited = closedAfterTest(new Redis(server.url, { username: "app", password: "secret" }));
    const release = await ordersOn(limited).queue.lock();
    expect(await holderOf(queue)).toMatch(/^process/);
    expect(await redis.pttl(LOCK)).toBeLessThanOrEqual(15_000);
    await release();
  });

  test("is waited for while the first release holds it", async () => {
    const { redis, queue } = await scratch();
    await redis.set(LOCK, "3b241101-e2bb-4255-8caf-4136c566a962", "PX", 15_000);
    expect(await holderOf(queue)).toBe("another process");
  });

  describe("once lost", () => {
    async function lost() {
      const orders = await scratch();
      const ledger = await orders.queue.jobLedger({ job: "orders", queue: orders.queue });
      const release = await orders.queue.lock();
      await orders.redis.del(LOCK);
      await holderOf(ordersOn(orders.redis).queue);
      onTestFinished(() => Promise.all([release(), ledger.close()]));
      return { ...orders, release, ledger };
    }

    test("is not confirmed, although it is free again", async () => {
      await expect((await lost()).release.confirm()).rejects.toThrow(/no longer held.*same command again/);
    });

    test("lets its holder replace nothing", async () => {
      const { queue } = await lost();
      await expect(queue.replace(change)).rejects.toThrow(/no longer held/);
      expect(await queue.count()).toBe(0);
    });

    test("lets its holder's job commit nothing", async () => {
      const { queue, ledger } = await lost();
      await expect(ledger.commit([], () => ({ state: "1", change }))).rejects.toThrow(/no longer held/);
      expect(await queue.count()).toBe(0);
    });
  });
});

describeWithRedis("a job's ledger", () => {
  test.each([
    ["its lock is lost", ["DEL", `${LOCK}:job:orders`], /no longer held/],
    ["Redis has lost its last commit", ["DEL", `${DEAD}:meta`], /last commit is no longer/],
  ])("commits nothing once %s", async (_, command, message) => {
    const { redis, queue } = await scratch();
    const ledger = await queue.jobLedger({ job: "orders", queue });
    await ledger.commit([], () => ({ state: "1", change: { remove: [], add: [] } }));
    await redis.call(...command);
    await expect(ledger.commit([], () => ({ state: "2", change }))).rejects.toThrow(message);
    await ledger.close();
    expect(await queue.count()).toBe(0);
  });

  test("waits out a restart of Redis, and says why", async () => {
    const config = ["appendonly yes", "appendfsync always"];
    const { server, queue } = await scratch({ config, clientOptions: { maxRetriesPerRequest: 1 } });
    const [reasons, waiting] = [[], gate()];
    const onOutage = (reason) => (reasons.push(reason), waiting.open());
    const ledger = await queue.jobLedger({ job: "orders", queue, onOutage });
    await server.kill();
    const committed = ledger.commit([], () => ({ state: "1", change }));
    await waiting.opened;
    await server.start();
    await committed;
    await ledger.close();
    expect([reasons[0], reasons.at(-1)]).toEqual([expect.stringMatching(/Lost the connection/), undefined]);
    expect(await queue.count()).toBe(1);
  });
});

describeWithRedis("a queue that cannot be used", () => {
  test.each(ioredisVersions)("says that Redis is down, and not how to set up %s", async (_, Client) => {
    const { server, queue } = await scratch({ Client, clientOptions: { maxRetriesPerRequest: 1 } });
    await server.kill();
    for (const call of [() => queue.requeue(), () => queue.count(), () => queue.checkWritable()]) {
      await expect(call()).rejects.toThrow(/: Lost the connection to Redis. Check that Redis is running/);
    }
  });

  test("says that Redis is frozen", async () => {
    const { redis, queue } = await scratch();
    await redis.client("PAUSE", 600_000);
    await expect(queue.revision()).rejects.toThrow(/No answer from Redis in 5 s. Check/);
  });

  test.each([
    [["SET", DEAD, "text"], /holds a string/],
    [["ACL", "SETUSER", "default", "-xadd"], /may not run XADD/],
  ])("is found before the first write: %j", async (command, message) => {
    const { redis, queue } = await scratch();
    await queue.checkWritable();
    await redis.call(...command);
    await expect(queue.checkWritable()).rejects.toThrow(message);
  });
});
