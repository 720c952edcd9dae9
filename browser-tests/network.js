// Bad networks, between a page and the test's own server.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Delays each call of the API that a page makes, and can lose the replies to its changes. */
export class Lag {
  /** How many of the next replies to a change never arrive. */
  drops = 0;
  /** Replies to changes wait for this. */
  gate = Promise.resolve();
  #inFlight = 0;
  #page;

  static async on(page, milliseconds) {
    const lag = new Lag();
    lag.#page = page;
    const isCall = ({ pathname }) => /^\/api\/(?!.*\/(notices|forecast)$)/.test(pathname);
    // A call that the page has given up, or left behind, needs no reply.
    await page.route(isCall, (route) => lag.#carry(route, milliseconds).catch(() => {}));
    return lag;
  }

  async #carry(route, milliseconds) {
    this.#inFlight++;
    try {
      const isChange = route.request().method() !== "GET";
      const [response] = await Promise.all([route.fetch(), sleep(milliseconds)]);
      if (isChange) await this.gate;
      if (isChange && this.drops > 0) {
        this.drops--;
        await route.abort("connectionreset");
      } else await route.fulfill({ response });
    } finally {
      this.#inFlight--;
    }
  }

  /** Waits until the page has had its replies, and asks for no more. */
  async quiet() {
    for (let calm = 0; calm < 4; calm = this.#inFlight ? 0 : calm + 1) {
      // A page that is still busy with one reply has yet to make its next call.
      await this.#page.evaluate("0").catch(() => {});
      await sleep(25);
    }
  }
}

/** Another address for the table, whose streams can die with neither end being told. */
export async function relay(table, context) {
  const { hostname, port } = new URL(table.origin);
  const [sockets, streams] = [[], []];
  const server = createServer((page) => {
    const upstream = connect(Number(port), hostname);
    for (const socket of [page, upstream]) sockets.push(socket.on("error", () => {}));
    page.on("data", (sent) => sent.includes("/notices") && streams.push(upstream));
    page.pipe(upstream).pipe(page);
  });
  await once(server.listen(0, hostname), "listening");
  context.after(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    origin: `http://${hostname}:${server.address().port}`,
    silence: () => streams.splice(0).forEach((stream) => stream.unpipe()),
  };
}
