import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { startUi } from "../../src/ui/start-ui.ts";
import { failure, test, withBytes } from "../queues.ts";
import { serve } from "./server.ts";

/** `fetch` would not send another Host. */
async function ask(link: string, path: string, headers = {}, method = "GET") {
  const [response] = (await once(request(new URL(path, link), { method, headers }).end(), "response")) as [
    IncomingMessage,
  ];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("listens on loopback, with a new token each time", async () => {
  const links = [(await serve([])).ui.url, (await serve([])).ui.url];
  for (const link of links) expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\da-f]{32}$/);
  expect(new Set(links.map((link) => new URL(link).search)).size).toBe(2);
});

test("every path needs the token", async () => {
  const { ui } = await serve([failure(1)]);
  const { search } = new URL(ui.url);
  for (const path of [
    "/",
    "/main.js",
    "/main.css",
    "/icon.svg",
    "/api/status",
    "/api/overview",
    "/api/rows",
    "/api/keys",
    "/api/failure",
  ]) {
    expect((await ask(ui.url, path + search)).status).toBe(200);
    for (const wrong of ["", "?token=", `?token=${"0".repeat(32)}`, search.slice(0, -1)]) {
      expect(await ask(ui.url, path + wrong)).toMatchObject({
        status: 401,
        body: expect.stringContaining("Open the link"),
      });
    }
  }
});

test.each([
  ["localhost:8080", 200],
  ["example.test", 403],
  ["127.0.0.1.example.test", 403],
  ["notlocalhost", 403],
])("answers the Host %s with %i", async (host, status) => {
  const { ui } = await serve([]);
  expect((await ask(ui.url, ui.url, { host })).status).toBe(status);
});

test("acts only for its own origin", async () => {
  const { ui, call, queue } = await serve([failure(1)]);
  const { search } = new URL(ui.url);
  const confirm = `/api/confirm/${(await call("propose/purge", "all")).id}${search}`;
  for (const headers of [
    {},
    { origin: "null" },
    { origin: "http://example.test" },
    { origin: "http://127.0.0.1:1" },
  ]) {
    expect((await ask(ui.url, confirm, headers, "POST")).status).toBe(403);
  }
  expect((await ask(ui.url, confirm)).status).toBe(404);
  expect((await ask(ui.url, `/api/rows${search}`, { origin: "http://example.test" })).status).toBe(403);
  expect((await call("status")).operation).toBeNull();
  expect(await queue.stored()).toHaveLength(1);
});

test("the page and a refusal both carry a strict policy, and are not cached", async () => {
  const { ui } = await serve([]);
  for (const path of [ui.url, "/"]) {
    const { headers } = await ask(ui.url, path);
    expect(headers["content-security-policy"]).toMatch(
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
    expect(headers["content-security-policy"]).not.toMatch(/unsafe|data:|\*/);
    expect(headers).toMatchObject({ "cache-control": "no-store", "referrer-policy": "no-referrer" });
  }
});

test("no answer holds an element's bytes", async () => {
  const secret = "swordfish-in-clear";
  const held = failure(1, {
    ...withBytes(secret),
    originStep: "Parse",
    originElementBytes: btoa(secret),
    originElementCoder: "utf8",
  });
  const { call } = await serve([held]);
  const detail = await call(`failure?id=${held.id}`);
  expect(detail.restart).toEqual({ from: "origin", step: "Parse" });
  const answers = JSON.stringify([
    detail,
    await call("overview"),
    await call("rows"),
    await call("propose/purge", "all"),
  ]);
  expect(answers).not.toMatch(new RegExp(`bytes|${secret}|${btoa(secret)}`, "i"));
  expect((await call("rows?text=swordfish")).count).toBe(0);
});

test("says so, and still closes, while its queue is not answering", async () => {
  const { opened, target } = await serve([]);
  const queue = { ...opened.queue, revision: () => new Promise<string>(() => {}) };
  const ui = await startUi({ target, opened: { ...opened, queue }, query: {} });
  const status = async () => JSON.parse((await ask(ui.url, `/api/status${new URL(ui.url).search}`)).body);
  await expect.poll(async () => (await status()).silence, { timeout: 30_000 }).toBeGreaterThan(0);
  await ui.close();
  await expect(fetch(ui.url)).rejects.toThrow("fetch failed");
});

test("says what to do about a port in use", async () => {
  const { ui, opened, target } = await serve([]);
  const port = Number(new URL(ui.url).port);
  await expect(startUi({ target, opened, query: {}, port })).rejects.toThrow(
    `port ${port}: it is in use. Give another --port`,
  );
});
