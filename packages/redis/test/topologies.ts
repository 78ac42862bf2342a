import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Redis } from "ioredis";
import { onTestFinished, vi } from "vitest";
import { closedAfterTest, range, server, until } from "./fixture.ts";
import { freePort, startRedis } from "./redis-server.ts";

/** Three masters, and a client of each. */
export async function startCluster(password: string) {
  const servers = await Promise.all(
    range(3).map(() => startRedis(["cluster-enabled yes", `requirepass ${password}`])),
  );
  const nodes = servers.map(({ url }) => new Redis(url, { password }));
  for (const [index, node] of nodes.entries()) {
    await node.cluster("ADDSLOTSRANGE", index * 5462, Math.min(index * 5462 + 5461, 16_383));
    await node.cluster("SET-CONFIG-EPOCH", index + 1);
  }
  const [, busPort] = await nodes[0].config("GET", "cluster-port");
  for (const node of nodes.slice(1))
    await node.call("CLUSTER", "MEET", servers[0].host, servers[0].port, busPort);
  for (const node of nodes) {
    await vi.waitUntil(async () => (await node.cluster("INFO")).includes("cluster_state:ok"), 50_000);
  }
  async function stop() {
    for (const node of nodes) node.disconnect();
    await Promise.all(servers.map((one) => one.stop()));
  }
  return { servers, nodes, stop };
}

export async function sentinelSet() {
  const primary = await server(["repl-diskless-sync-delay 0"]);
  const replica = await server([`replicaof ${primary.host} ${primary.port}`]);
  const [onPrimary, onReplica] = [primary, replica].map(({ url }) => closedAfterTest(new Redis(url)));
  await until(async () => (await onReplica.info("replication")).includes("master_link_status:up"));
  const sentinel = await server([
    `sentinel monitor main ${primary.host} ${primary.port} 1`,
    "sentinel down-after-milliseconds main 5000",
  ]);
  const onSentinel = closedAfterTest(new Redis(sentinel.url));
  await until(async () => (await onSentinel.call("SENTINEL", "REPLICAS", "main")).flat().includes("ok"));
  return {
    primary,
    onPrimary,
    onReplica,
    onSentinel,
    sentinels: [{ host: sentinel.host, port: sentinel.port }],
  };
}

/** A server with a TLS port, and the path of the certificate that it signed itself. */
export async function tlsServer() {
  const folder = mkdtempSync(join(tmpdir(), "spillway-tls-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [key, certificate] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=redis";
  const names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate];
  execFileSync("openssl", [...request.split(" "), ...names], { stdio: "ignore" });
  const port = await freePort();
  await server([
    `tls-port ${port}`,
    `tls-key-file ${key}`,
    `tls-cert-file ${certificate}`,
    "tls-auth-clients no",
  ]);
  return { url: `rediss://127.0.0.1:${port}`, certificate };
}
