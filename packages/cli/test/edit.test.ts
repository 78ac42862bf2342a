import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect } from "vitest";
import { setFields } from "../src/edit/set-fields.ts";
import { BROKEN, FIXED, jobModule, ORDERS, pricing } from "./pipelines.ts";
import { expectRefusal, failure, fileQueue, onEachQueue, test } from "./queues.ts";
import { hasTerminal, jsonLines, type Workspace } from "./workspace.ts";

/** Runs the job, and gives the ids of its failures: an order in yen, a cut line, and another in yen. */
async function fail(user: Workspace, orders = ORDERS): Promise<string[]> {
  user.write("pipeline.js", BROKEN);
  user.write("job.js", jobModule());
  user.write("orders.jsonl", orders);
  await user.spillway(["run", "job.js"]);
  return (await (await fileQueue(user)).stored()).map(({ id }) => id);
}

const outputs = (user: Workspace) => jsonLines(user.read("priced.jsonl")).map(({ id }) => id);

onEachQueue("edit", (makeQueue) => {
  test("mends a ragged row and a cell of CSV, for a replay with flags", async ({ user }) => {
    const queue = await makeQueue(user);
    const { args } = queue;
    user.write(
      "pipeline.js",
      `import { CollectionComposer } from "@spillway/core";
export default CollectionComposer.create().map("Count", (row) => ({ ...row, count: BigInt(row.count.trim()) }));`,
    );
    user.write("stock.csv", "name,count\nnail,1\nbolt,2,3\nnut,four\n");
    await user.spillway([
      ..."run pipeline.js --input stock.csv --format csv --output out.csv --dead-letters".split(" "),
      ...args,
    ]);
    const [ragged, typo] = await queue.stored();
    expect(
      (await user.spillway(["edit", ...args, ragged!.id, "--from-file", "-"], { input: "bolt,23\r\n" }))
        .stderr,
    ).toContain("- bolt,2,3\n  + bolt,23\n");
    expect((await user.spillway(["edit", ...args, typo!.id, "--set", "count=4"])).code).toBe(0);
    await user.spillway(["replay", ...args, "--pipeline", "pipeline.js", "--output", "out.csv"]);
    expect(user.read("out.csv").trim().split(/\r?\n/)).toEqual(["name,count", "nail,1", "bolt,23", "nut,4"]);
  });
});

describe("edit", () => {
  test("--set changes fields, and show gives the change against the original", async ({ user }) => {
    const [id] = await fail(user);
    await user.spillway(["edit", "job.js", id!.slice(0, 8), "--set", "id=20"]);
    await user.spillway(["edit", "job.js", id!, "--set", "yen=false", "--set", "note=by hand"]);
    const { stdout } = await user.spillway(["show", "job.js", id!]);
    expect(stdout).toMatch(/Edited +2 times, last at /);
    expect(stdout).toContain(
      'Change\n  - id: 2\n  + id: 20\n  - yen: true\n  + yen: false\n  + note: "by hand"\n',
    );
    await user.spillway(["replay", "job.js", id!]);
    expect(outputs(user)).toEqual([1, 20]);
  });

  test("keeps a masked value, and never shows it", async ({ user }) => {
    const [id] = await fail(user, '{"id":2,"yen":true,"password":"hunter2"}\n');
    const edited = await user.spillway(["edit", "job.js", id!, "--set", "yen=false"]);
    const shown = await user.spillway(["show", "job.js", id!]);
    expect(shown.stdout).toContain("Change\n  - yen: true\n  + yen: false\n");
    expect(JSON.stringify([edited, shown])).not.toContain("hunter2");
    user.write("pipeline.js", pricing("return order;"));
    await user.spillway(["replay", "job.js"]);
    expect(jsonLines(user.read("priced.jsonl"))).toEqual([{ id: 2, yen: false, password: "hunter2" }]);
  });

  test("opens $EDITOR, and changes nothing if that does not, or fails", async ({ user }) => {
    const [, id] = await fail(user);
    const edit = (EDITOR: string) => user.spillway(["edit", "job.js", id!], { env: { EDITOR } });
    expect(await edit("true")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("nothing was changed"),
    });
    expectRefusal(await edit("false"), 1, "nothing was changed");
    expectRefusal(await user.spillway(["edit", "job.js", id!]), 2, "Give --set or --from-file");
    expect((await edit("sed -i 's/$/}/'")).stderr).toContain('+ {"id":4}\n');
    await user.spillway(["replay", "job.js", id!]);
    expect(outputs(user)).toEqual([1, 4]);
  });

  test("tells the second of two people, and keeps their text", async ({ user }) => {
    const [id] = await fail(user);
    user.write("editor.sh", 'echo open; read done; echo \'{"id":"slow"}\' > "$1"');
    const slow = user.start(["edit", "job.js", id!], { env: { EDITOR: "sh editor.sh" } });
    await slow.printed("open");
    await user.spillway(["edit", "job.js", id!, "--set", "id=quick", "--set", "yen=false"]);
    slow.child.stdin!.end("\n");
    const { code, stderr } = await slow.ended;
    const kept = /Your text is kept in (\S+),/.exec(stderr)![1]!;
    expect([code, readFileSync(kept, "utf8")]).toEqual([1, '{"id":"slow"}\n']);
    rmSync(dirname(kept), { recursive: true });
    await user.spillway(["replay", "job.js", id!]);
    expect(outputs(user)).toEqual([1, "quick"]);
  });

  test.for([
    [
      '{"n":9007199254740993,"x":1.0}',
      "y=18446744073709551615",
      '{"n":9007199254740993,"x":1.0,"y": 18446744073709551615}',
    ],
    ['{"a":[{"b":1}]}', "a[0].b=two words", '{"a":[{"b":"two words"}]}'],
    ['{"a":[1]}', "a.1={}", '{"a":[1,{}]}'],
    ['{"a.b":1,"a":{"b":1}}', "a.b=x=y", '{"a.b":"x=y","a":{"b":1}}'],
    ['{"zip":1}', "zip=01234", '{"zip":"01234"}'],
    ['{"zip":1}', 'zip="75001"', '{"zip":"75001"}'],
    ['{"a":1}', "a=", '{"a":""}'],
  ])("in %s, --set %s gives %s", ([text, assignment, expected]) => {
    expect(setFields(text!, [assignment!], false)).toBe(expected);
  });

  test.for([
    ['{"a":1}', "b.c=1", "has no b"],
    ['{"a":[1]}', "a.5=1", "has no a.5"],
    ['{"a":1}', "a.b=1", "has no a.b"],
    ['{"a":1}', "a", "path=value"],
    ['{"a":', "a=1", "--from-file"],
  ])("in %s, --set %s is refused", ([text, assignment, reason]) => {
    expect(() => setFields(text!, [assignment!], false)).toThrow(reason);
  });
});

describe("replay", () => {
  test("--preview shows what --patch would do, and stores nothing", async ({ user }) => {
    const ids = await fail(user);
    user.write("fix.js", 'export default (line) => line.replace("yen", "euro");');
    const { stdout, stderr } = await user.spillway(["replay", "job.js", "--patch", "fix.js", "--preview"]);
    expect(stdout).toMatch(
      /^\w{12}\n {2}output +\{"id":2\}\n\w{12}\n {2}fails +Parse: SyntaxError.*\n\w{12}\n {2}output +\{"id":5\}\n$/,
    );
    expect(stderr).toBe(
      "Tried 3 failures: 2 would be fixed, 1 would fail again, 0 skipped. Nothing was stored, so the sink has not checked the outputs.\n",
    );
    const asJson = await user.spillway(
      "replay dead.jsonl --pipeline pipeline.js --preview --json --limit 1".split(" "),
    );
    expect(JSON.parse(asJson.stdout)).toEqual([]);
    expect(
      JSON.parse((await user.spillway("replay job.js --preview --json --limit 1".split(" "))).stdout),
    ).toMatchObject([
      {
        id: ids[0],
        outputs: [],
        filtered: 0,
        failures: [{ pipelineStep: "Price", originElementBytes: null }],
      },
    ]);
    expect([outputs(user), (await (await fileQueue(user)).stored()).map(({ id }) => id)]).toEqual([[1], ids]);

    await user.spillway(["replay", "job.js", "--patch", "fix.js"]);
    expect(outputs(user)).toEqual([1, 2, 5]);
  });

  test("makes plain a fix that filters everything out", async ({ user }) => {
    await fail(user);
    user.write("pipeline.js", FIXED.replace("order.paid !== false", "false"));
    expect((await user.spillway(["replay", "job.js", "--step", "Price"])).stderr).toBe(
      "2 fixed, 0 failed again, 0 skipped.\nThat made 0 outputs, and filtered out 2.\n",
    );
  });

  test("gives the new causes as JSON, with no bytes", async ({ user }) => {
    await fail(user);
    user.write("pipeline.js", pricing('throw new TypeError("Wrong fix");'));
    expect(
      JSON.parse((await user.spillway(["replay", "job.js", "--step", "Price", "--json"])).stdout),
    ).toMatchObject({
      failedAgain: 2,
      causes: [{ count: 2, example: { exceptionMessage: "Wrong fix", originElementBytes: null } }],
    });
  });

  test("--overwrite tells the sink that no output is stale", async ({ user }) => {
    const [first, , last] = await fail(user);
    user.write("pipeline.js", FIXED);
    user.write(
      "job.js",
      jobModule(
        "outputs: { ledger() {}, async write(batch, options) { if (batch.length) console.log(options?.stale?.[0] === true); } },",
      ),
    );
    expect((await user.spillway(["replay", "job.js", first!])).stderr).toMatch(/^true\n/);
    expect((await user.spillway(["replay", "job.js", last!, "--overwrite"])).stderr).toMatch(/^false\n/);
  });

  test.skipIf(!hasTerminal)("on a terminal, names the steps before they run", async ({ user }) => {
    await fail(user);
    expect((await user.onTerminal(["replay", "job.js"]).ended).stdout).toContain(
      "These steps will run again: Parse (3), ",
    );
  });
});

test("purge --containing finds what masking hides, and leaves no byte of it", async ({ user }) => {
  user.write("job.js", jobModule());
  user.write(
    "pipeline.js",
    BROKEN.replace(
      ".create()",
      '.create().withOriginElement().withEncodedElements().withRedaction({ keys: ["email"] })',
    ),
  );
  const line = '{"id":1,"yen":true,"email":"ann@example.com"}';
  user.write("orders.jsonl", `${line}\n{"id":2,"yen":true}\n`);
  await user.spillway(["run", "job.js"]);
  expect(user.read("dead.jsonl")).toContain(btoa(line));
  expect((await user.spillway("purge job.js --text ann@example.com --yes".split(" "))).stderr).toContain(
    "--containing also",
  );
  expect((await user.spillway("purge job.js --containing ann@example.com --yes".split(" "))).stderr).toMatch(
    /^Deleted 1 failure /,
  );
  expect(user.read("dead.jsonl")).not.toContain(btoa(line));
});

test("summary shows the different messages of one cause", async ({ user }) => {
  const inCity = (city: string) => ({ fingerprint: "f".repeat(16), exceptionMessage: `No price in ${city}` });
  await fileQueue(user, [failure(1, inCity("Lyon")), failure(2, inCity("Kyoto"))]);
  expect((await user.spillway(["summary", "dead.jsonl"])).stdout).toMatch(
    /No price in Lyon\n +also: No price in Kyoto\n$/,
  );
});

test("summary shows which keys are held, and by what", async ({ user }) => {
  user.write(
    "pipeline.js",
    BROKEN.replace('.filter("Paid"', '.withKey((order) => order.account).filter("Paid"'),
  );
  user.write("job.js", jobModule());
  user.write(
    "orders.jsonl",
    '{"account":"ann","yen":true}\n{"account":"bob"}\n{"account":"ann"}\n{"account":"ann"}\n',
  );
  await user.spillway(["run", "job.js"]);
  const [first] = await (await fileQueue(user)).stored();
  const [, keys] = (await user.spillway(["summary", "job.js"])).stdout.split("\n\n");
  expect(keys).toMatch(
    new RegExp(`^HELD KEY +WAITING +BEHIND .*\nann +2 +${first!.id.slice(0, 12)} .* Price +No rate\n$`),
  );
  expect(JSON.parse((await user.spillway(["summary", "job.js", "--keys", "--json"])).stdout)).toMatchObject([
    { key: "ann", count: 3, first: { id: first!.id, originElementBytes: null } },
  ]);
});
