import { once } from "node:events";
import { createServer } from "node:http";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { consumerJob } from "../src/index.ts";
import { faultyProxy } from "./faulty-proxy.ts";
import { closedAfterTest, failOn, gate, numbers, OUT, range, scratch, until } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";
import { startWorker } from "./worker-process.ts";

const program = fileURLToPath(new URL("keyed-worker.mjs", import.meta.url));
const byKey = (all: number[], keys: number) => range(keys).map((key) => all.filter((n) => n % keys === key));
const stepsOf = (failures) =>
  failures.map((one) => `${one.pipelineStep} ${JSON.parse(one.originElement).fields.n}`);

/** Odd and even numbers are the two keys. */
const keyed = (apply) =>
  numbers()
    .withKey((n) => n % 2)
    .map("Apply", apply)
    .withConcurrency(8);

/** What the workers' step calls. `answer` gives the status for a number. */
async function service(answer) {
  const server = createServer(async ({ url }, response) =>
    response.writeHead(await answer(Number(url.slice(1)))).end(),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describeWithRedis("a keyed pipeline", () => {
  test("holds a key behind its dead letter through a restart, until it is requeued", async () => {
    const { add, drain, queue, outputs, deadLetters } = await scratch();
    await add(range(5));
    await drain({ composer: keyed(failOn(1)) });
    await add([5, 6]);
    await drain({ composer: keyed(failOn()) });
    expect(stepsOf(await deadLetters())).toEqual(["Apply 1", "(held) 3", "(held) 5"]);

    expect(await queue.requeue({ step: "Apply" })).toMatchObject({ requeued: 3 });
    await add([7]);
    await drain({ composer: keyed(failOn(3)) });
    expect(stepsOf(await deadLetters())).toEqual(["Apply 3", "(held) 5", "(held) 7"]);
    await queue.requeue();
    await drain({ composer: keyed(failOn()) });
    expect(await outputs()).toEqual([0, 2, 4, 6, 1, 3, 5, 7]);
  });

  test("frees a key under a running consumer once its failures are purged or replayed, and not by an edit", async () => {
    const { redis, add, start, queue, outputs, hasOutputs, deadLetters } = await scratch();
    const names = { redis, stream: "orders", group: "pricing", outputs: { stream: OUT } };
    const job = consumerJob({ ...names, composer: keyed(failOn()) });
    start({ composer: keyed(failOn(0, 1)) });
    await add([0, 1]);
    await until(async () => (await queue.count()) === 2);
    const [even, odd] = await deadLetters();
    await job.edit(odd.id, (await job.draft(odd.id)).text.replace('"1"', '"-1"'));
    await queue.remove([even.id]);
    await add([2, 3]);
    await until(async () => (await queue.count()) === 2 && (await outputs()).length === 1);
    await job.replay();
    await add([5]);
    await hasOutputs(4);
    expect(await outputs()).toEqual([2, -1, 3, 5]);
  });

  test("lets no entry overtake a requeued failure, and then runs those that were held meanwhile", async () => {
    const { add, drain, start, queue, outputs, hasOutputs } = await scratch();
    await add([1]);
    await drain({ composer: keyed(failOn(1)) });
    const [reached, released] = [gate(), gate()];
    const composer = numbers()
      .map("Wait", (n) => (n === 3 ? (reached.open(), released.opened.then(() => n)) : n))
      .withKey((n) => n % 2)
      .map("Apply", (n) => n);
    await add([3, 5]);
    start({ composer });
    await reached.opened;
    await queue.requeue();
    released.open();
    await hasOutputs(3);
    expect([await outputs(), await queue.count()]).toEqual([[1, 3, 5], 0]);
  });

  test("frees a key that never rests with one requeue", async () => {
    const { add, start, queue, outputs, hasOutputs } = await scratch();
    const bad = [1];
    start({ composer: keyed((n) => failOn(...bad)(n)) });
    let [added, isBusy] = [0, true];
    const producing = (async () => {
      while (isBusy) await add(range(2, (added += 2) - 2));
    })();
    await until(async () => (await queue.count()) > 20);
    bad.pop();
    await queue.requeue();
    await until(async () => (await queue.count()) + (await queue.requeued()).waiting === 0);
    isBusy = false;
    await producing;
    await hasOutputs(added);
    expect(byKey(await outputs(), 2)).toEqual(byKey(range(added), 2));
  });

  test("keeps a key held behind a requeued failure that the consumer cannot run", async () => {
    const { add, drain, queue, outputs, deadLetters } = await scratch();
    const spreading = (step, ...bad) =>
      numbers()
        .withKey((n) => n % 2)
        .flatMap("Spread", (n) => [n, n + 100])
        .map(step, failOn(...bad));
    await add([1, 3]);
    await drain({ composer: spreading("Old", 101) });
    await queue.requeue();
    await add([5]);
    await drain({ composer: spreading("New") });
    expect([await outputs(), stepsOf(await deadLetters())]).toEqual([[1], ["Old 1", "(held) 3", "(held) 5"]]);
  });

  test("stays in order when a read's reply is lost", async () => {
    const { server, redis, add, drain, outputs } = await scratch();
    await add(range(100));
    const proxy = await faultyProxy(server);
    const spoiled = proxy.spoil("cut", (_, reply) => reply.includes("\r\nn\r\n"));
    await drain({
      redis: closedAfterTest(redis.duplicate({ port: Number(new URL(proxy.url).port) })),
      composer: keyed((n) => n),
    });
    await spoiled;
    expect(await outputs()).toEqual(range(100));
  });

  test("has one active consumer, whose standby takes over in order as soon as it is killed", async () => {
    const { server, add, outputs, hasOutputs } = await scratch();
    const reached = gate();
    let isStuck = true;
    const answer = (n) => (n === 50 && isStuck ? (reached.open(), new Promise(() => {})) : 200);
    const options = { url: server.url, service: await service(answer), keys: 5, leaseMs: 600_000 };
    await add(range(200));
    const active = startWorker(options, { program });
    await reached.opened;
    await startWorker(options, { program }).said(/standby/);
    isStuck = false;
    await active.send("SIGKILL");
    await hasOutputs(200);
    expect(await outputs()).toEqual(range(200));
  });

  test("gets nothing from a consumer that wakes up after its standby has taken over", async () => {
    const { server, add, outputs, hasOutputs } = await scratch();
    const [reached, released] = [gate(), gate()];
    let calls = 0;
    const answer = (n) =>
      n === 5 && ++calls === 1 ? (reached.open(), released.opened.then(() => 200)) : 200;
    const options = { url: server.url, service: await service(answer), keys: 5, leaseMs: 1500 };
    await add(range(50));
    const frozen = startWorker(options, { program });
    await reached.opened;
    void frozen.send("SIGSTOP");
    startWorker({ ...options, leaseMs: 600_000 }, { program });
    await hasOutputs(50);
    released.open();
    void frozen.send("SIGCONT");
    await add(range(50, 50));
    await Promise.all([frozen.said(/standby/), hasOutputs(100)]);
    expect(await outputs()).toEqual(range(100));
  });

  test.each([
    [17, true],
    [18, false],
  ])(
    "has every key in order and every entry once, through kills, stops, outages and requeues (seed %i, ordered: %s)",
    { timeout: 100_000 },
    async (seed, ordered) => {
      const [KEYS, WAVE] = [12, 60];
      const config = ["appendonly yes", "appendfsync always"];
      const { server, add, queue, outputs, pending } = await scratch({ config });
      const broken = new Set<number>();
      let [calls, isDown] = [0, false];
      const answer = (n) => (calls++, isDown ? 503 : broken.has(n) ? 400 : setImmediate(200));
      const options = {
        url: server.url,
        service: await service(answer),
        keys: KEYS,
        ordered,
        graceMs: 200,
        maxDeliveries: 100,
      };
      const workers = range(2).map(() => startWorker(options, { program }));
      const moreCalls = (count) => ((goal) => until(() => calls >= goal))(calls + count);
      const replace = (signal) => async () => {
        // The standby goes last, so that one of the two signals meets a consumer at work.
        for (const at of range(2)) {
          await workers[at].said(/started/);
          await workers[at].send(signal);
          workers[at] = startWorker(options, { program });
        }
      };
      const events = {
        kill: replace("SIGKILL"),
        stop: replace("SIGTERM"),
        async outage() {
          isDown = true;
          await addWave();
          await queue.requeue();
          await moreCalls(12);
          isDown = false;
        },
        async restart() {
          await server.kill();
          await server.start();
        },
        async mend() {
          broken.clear();
          await queue.requeue();
        },
        requeue: () => queue.requeue(),
      };
      let added = 0;
      const addWave = () => add(range(WAVE, (added += WAVE) - WAVE));
      const names = Object.keys(events);
      const rounds = fc
        .sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed, numRuns: 2 })
        .flat();
      const chances = fc.sample(fc.nat(WAVE - 1), { seed, numRuns: rounds.length });
      for (const [round, event] of rounds.entries()) {
        // One key in four may break, so that the others keep the service busy.
        broken.add(added + chances[round] - (chances[round] % 4));
        const working = moreCalls(1 + (chances[round] % 20));
        await Promise.all([addWave(), working]);
        await events[event]();
      }

      broken.clear();
      await until(async () => (await queue.requeue(), (await outputs()).length >= added));
      await Promise.all(workers.map((worker) => worker.said(/started/).then(() => worker.send("SIGTERM"))));
      expect(byKey(await outputs(), KEYS)).toEqual(byKey(range(added), KEYS));
      expect([await queue.count(), await pending()]).toEqual([0, []]);
    },
  );
});

describeWithRedis("an outage of a step's service", () => {
  test("pauses a consumer, which keeps its entries past their lease and makes no dead letter", async () => {
    const { add, start, outputs, pending, queue } = await scratch();
    await add(range(100));
    let isDown = true;
    const call = async (n) =>
      isDown ? Promise.reject(Object.assign(new Error("Down"), { status: 503 })) : n;
    const composer = numbers()
      .map("Call", call, { retry: { attempts: 2, delayMs: 1 } })
      .withConcurrency(8);
    const states = [];
    const onProgress = ({ state, reason }) => states.push(`${state} ${reason}`);
    const consumer = start({ composer, leaseMs: 1500, stopWhenDrained: true, onProgress });
    await until(() => /^paused .*Call/.test(states.at(-1)));
    let [renewals, lastIdleMs] = [0, 0];
    await until(async () => {
      const { idleMs } = (await pending())[0];
      if (idleMs < lastIdleMs) renewals++;
      lastIdleMs = idleMs;
      return renewals === 4;
    });
    isDown = false;
    expect(await consumer.done).toMatchObject({ elements: 100, lost: 0 });
    expect([await outputs(), await queue.count(), states.at(-1)]).toEqual([
      range(100),
      0,
      "running undefined",
    ]);
  });

  test.each(["with", "without"])(
    "makes no dead letter of a dead consumer's entries, %s keys",
    async (keys) => {
      const { add, abandon, start, outputs, queue } = await scratch();
      await add(range(16));
      await abandon();
      let isDown = true;
      const call = async (n) =>
        isDown ? Promise.reject(Object.assign(new Error("Down"), { status: 503 })) : n;
      const composer = (keys === "with" ? numbers().withKey((n) => n) : numbers())
        .map("Call", call, { retry: { attempts: 2, delayMs: 1 } })
        .withConcurrency(16);
      const onProgress = ({ state }) => state === "paused" && (isDown = false);
      await start({ composer, leaseMs: 500, stopWhenDrained: true, onProgress }).done;
      expect([await outputs(), await queue.count()]).toEqual([range(16), 0]);
    },
  );
});
