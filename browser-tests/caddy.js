// Caddy in front of a test's table, on loopback, with certificates that it makes itself.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "node:tls";

const LOOPBACK = "127.0.0.1";

export async function freePort() {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Serves `upstream` under each of the names, until the test is over. */
export async function caddy(context, names, port, upstream) {
  const home = mkdtempSync(join(tmpdir(), "fracas-caddy-"));
  const config = join(home, "Caddyfile");
  writeFileSync(
    config,
    `{
      admin off
      auto_https disable_redirects
      skip_install_trust
      ocsp_stapling off
      storage file_system "${home}"
      servers {
        protocols h1 h2
      }
    }
    ${names.map((name) => `https://${name}:${port}`).join(", ")} {
      bind ${LOOPBACK}
      tls internal
      reverse_proxy ${new URL(upstream).host}
    }`,
  );
  const env = { PATH: process.env.PATH, HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const proxy = spawn("caddy", ["run", "--config", config], { env });
  let said = "";
  proxy.stderr.on("data", (text) => (said += text));
  await once(proxy, "spawn").catch(() => assert.fail("This test needs Caddy: put it on PATH."));
  context.after(async () => {
    if (proxy.kill("SIGKILL")) await once(proxy, "exit");
    rmSync(home, { recursive: true, force: true });
  });
  for (const name of names) {
    for (let tries = 0; !(await hasCertificate(name, port)); tries++) {
      assert(proxy.exitCode === null && tries < 600, `Caddy did not start: ${said}`);
      await sleep(50);
    }
  }
}

async function hasCertificate(servername, port) {
  const socket = connect({ host: LOOPBACK, port, servername, rejectUnauthorized: false });
  try {
    await once(socket, "secureConnect");
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
