// A real server and real Chromium, for the browser tests and the screenshots.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1360, height: 850 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** The sample campaigns. */
export const PWC = "/campaigns/1";
export const ACID = "/campaigns/2";

const EXE = process.platform === "win32" ? ".exe" : "";
const FRACAS =
  process.env.FRACAS_BIN ?? fileURLToPath(new URL(`../target/debug/fracas${EXE}`, import.meta.url));

/** The path of a browser, from the variable named after it or else from PATH. */
export function findBrowser(browser, names) {
  const variable = browser.toUpperCase();
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name + EXE)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert(found, `The tests need ${browser}: put it on PATH, or set ${variable} to its path.`);
  return found;
}

/** A server with a fresh data folder, and a browser. Call `close` when done. */
export class Table {
  #data = mkdtempSync(join(tmpdir(), "fracas-"));
  #browser;
  #server;
  #flags = [];
  /** Everything that any page has logged as an error, or thrown. */
  errors = [];

  /** `flags` are for `fracas serve`. */
  static async open({ flags = [], browserFlags = [] } = {}) {
    const table = new Table();
    table.#flags = flags;
    await table.start();
    table.#browser = await chromium.launch({
      executablePath: findBrowser("Chromium", [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
      ]),
      args: ["--disable-gpu", "--disable-quic", ...browserFlags],
    });
    return table;
  }

  /** Starts the server, on the port that it had before if it had one. */
  async start() {
    const port = this.origin ? new URL(this.origin).port : "0";
    const args = ["serve", "--no-open", "--port", port, "--data", this.#data, ...this.#flags];
    this.#server = spawn(FRACAS, args, { stdio: ["ignore", "pipe", "pipe"] });
    let said = "";
    this.#server.stderr.on("data", (text) => (said += text));
    this.gmLink = await new Promise((resolve, reject) => {
      createInterface(this.#server.stdout).once("line", resolve);
      this.#server.once("error", reject);
      this.#server.once("close", () => reject(new Error(`The server stopped: ${said}`)));
    });
    this.origin = new URL(this.gmLink).origin;
  }

  /** Stops the server with no warning. */
  async kill() {
    if (this.#server.kill("SIGKILL")) await once(this.#server, "exit");
  }

  async close() {
    await this.#browser?.close();
    await this.kill();
    rmSync(this.#data, { recursive: true, force: true });
  }

  /** Calls a JSON route as the GM. The path is what follows `/api`. */
  async api(method, path, body) {
    const response = await fetch(`${this.origin}/api${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.gmLink.split("/").at(-1)}`,
        "content-type": "application/json",
      },
      body: JSON.stringify(body),
    });
    const reply = await response.json();
    assert(response.ok, `${method} ${path}: ${reply.error?.message}`);
    return reply;
  }

  /**
   * A page on a device of its own, which holds no link yet. A test never taps twice by mistake, so
   * it is spared the wait after each tap, unless the device has `doubleTaps`.
   */
  async visitor({ doubleTaps = false, ...device } = {}) {
    const localStorage = doubleTaps ? [] : [{ name: "double-tap-time", value: "0" }];
    const storageState = { cookies: [], origins: [{ origin: this.origin, localStorage }] };
    const options = { baseURL: this.origin, reducedMotion: "reduce", storageState, ...device };
    const page = await (await this.#browser.newContext(options)).newPage();
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (message) => {
      if (message.type() === "error") this.errors.push(`${message.text()} at ${page.url()}`);
    });
    return page;
  }

  async gm(device = DESKTOP) {
    const page = await this.visitor(device);
    await page.goto(this.gmLink);
    return page;
  }

  /** Someone who has followed the invitation and given a name, and has no character yet. */
  async player(campaign, name, device = PHONE) {
    const page = await this.visitor(device);
    await page.goto((await this.api("GET", `${campaign}/links`)).invitation.link);
    await page.getByLabel("Your name").fill(name);
    await page.getByRole("button", { name: "Join the table" }).click();
    await page.waitForURL(`**${campaign}`);
    return page;
  }
}

/** Runs a test at a table of its own, and fails it if any page logged an error. */
export function atTable(run) {
  return async (context) => {
    const table = await Table.open();
    context.after(() => table.close());
    await run(table, context);
    assert.deepEqual(table.errors, []);
  };
}

/** Fails on any serious or critical finding of axe-core, or if anything is too wide for its place. */
export async function checkAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  assert.deepEqual(serious, [], `${page.url()}\n${serious.join("\n")}`);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert(width <= page.viewportSize().width, `${page.url()} is ${width} pixels wide`);
  const spilt = await page
    .locator(".button, .segments, .stat-strip, .board-tools, .foot")
    .evaluateAll((all) =>
      all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent),
    );
  assert.deepEqual(spilt, [], `${page.url()} spills: ${spilt}`);
}
