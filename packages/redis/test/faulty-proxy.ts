import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { pipeline, Transform } from "node:stream";
import { onTestFinished } from "vitest";
import type { RedisServer } from "./redis-server.ts";

/** What to do with a reply: `cut` closes the connection in its place, and `silence` leaves it open but dead. */
type Fault = "cut" | "silence" | { replaceWith: string };

/** Stands between a client and a scratch server, and spoils chosen replies. */
export async function faultyProxy(server: RedisServer) {
  const sockets = new Set<Socket>();
  let trap: { matches(request: string, reply: string): boolean; fault: Fault; sprung(): void } | undefined;

  const proxy = createServer((client) => {
    const upstream = connect(server.port, server.host);
    let request = "";
    let isSilent = false;
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => other.destroy());
    }
    client.on("data", (chunk) => {
      request += chunk.toString();
      if (!isSilent) upstream.write(chunk);
    });
    upstream.on("data", (chunk) => {
      const sprung = trap?.matches(request, chunk.toString()) ? trap : undefined;
      request = "";
      if (!sprung && !isSilent) client.write(chunk);
      if (!sprung) return;
      trap = undefined;
      if (sprung.fault === "cut") client.destroy();
      else if (sprung.fault === "silence") isSilent = true;
      else client.write(sprung.fault.replaceWith);
      sprung.sprung();
    });
  });
  await once(proxy.listen(0, server.host), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    proxy.close();
  });

  return {
    url: `redis://${server.host}:${proxy.address().port}`,
    /** Spoils the next reply that matches, and resolves once it has. */
    spoil: (fault: Fault, matches: (request: string, reply: string) => boolean) =>
      new Promise<void>((sprung) => (trap = { matches, fault, sprung })),
  };
}

/** A link that carries requests no faster than so many bytes a second. Gives its URL. */
export async function slowLink(server: RedisServer, bytesPerSecond: number): Promise<string> {
  const link = createServer((client) => {
    const upstream = connect(server.port, server.host);
    const throttle = new Transform({
      transform: (chunk, _, next) =>
        void setTimeout(next, (1000 * chunk.length) / bytesPerSecond, null, chunk),
    });
    pipeline(client, throttle, upstream, client, () => {});
  });
  await once(link.listen(0, server.host), "listening");
  onTestFinished(() => void link.close());
  return `redis://${server.host}:${link.address().port}`;
}
