import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** `cut` closes the connection in place of the reply. `silence` swallows the request, and all that follows either way. */
type Fault = "cut" | "silence";

/** Stands between clients and a scratch server, and spoils chosen exchanges. */
export async function faultyProxy(server: { host: string; port: number }, url: string) {
  const sockets = new Set<Socket>();
  let trap: { fault: Fault; after: RegExp; sprung(): void } | undefined;

  const proxy = createServer((client) => {
    const upstream = connect(server.port, server.host);
    let sent = "";
    let fault: Fault | undefined;
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(socket.setNoDelay());
      // Behind a silence, the server never learns that the client has gone.
      socket.on("error", () => {}).on("close", () => fault !== "silence" && other.destroy());
    }
    client.on("data", (chunk) => {
      sent = (sent + chunk.toString()).slice(-100_000);
      if (trap?.after.test(sent)) {
        fault = trap.fault;
        trap.sprung();
        trap = undefined;
      }
      if (chunk.includes("COMMIT\0")) sent = "";
      if (fault !== "silence") upstream.write(chunk);
    });
    upstream.on("data", (chunk) => {
      if (fault === "cut") client.destroy();
      else if (!fault) client.write(chunk);
    });
  });
  await once(proxy.listen(0, server.host), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    proxy.close();
  });

  return {
    url: url.replace(`:${server.port}/`, `:${proxy.address().port}/`),
    /** Spoils the first transaction whose requests so far match, and resolves once it has. */
    spoil: (fault: Fault, after: RegExp) => new Promise<void>((sprung) => (trap = { fault, after, sprung })),
  };
}
