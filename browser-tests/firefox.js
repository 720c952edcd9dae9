// A stock Firefox, which Playwright cannot drive, so Puppeteer does over WebDriver BiDi.

import assert from "node:assert/strict";

import puppeteer from "puppeteer-core";

import { DESKTOP, Table, findBrowser } from "./harness.js";

const PREFERENCES = {
  "ui.prefersReducedMotion": 1,
  "ui.systemUsesDarkTheme": 0,
  // Puppeteer's own profile turns off updates and most reporting. These stop the rest.
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "toolkit.telemetry.unified": false,
};

/** Runs a test with the GM's page in Firefox, and fails it if the page logged an error. */
export function inFirefox(run) {
  return async (context) => {
    const table = new Table();
    context.after(() => table.close());
    await table.start();
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: findBrowser("Firefox", ["firefox-esr", "firefox"]),
      extraPrefsFirefox: PREFERENCES,
      defaultViewport: DESKTOP.viewport,
    });
    context.after(() => browser.close());
    const page = await browser.newPage();
    page.on("pageerror", (error) => table.errors.push(error.stack));
    page.on("console", (said) => said.type() === "error" && table.errors.push(said.text()));
    await page.evaluateOnNewDocument(() => localStorage.setItem("double-tap-time", "0"));
    await page.goto(table.gmLink);
    await run(table, page);
    assert.deepEqual(table.errors, []);
  };
}

/** Clicks the button with this name, once it is there and will respond. */
export async function press(page, name) {
  const ready = 'not(@disabled or @aria-disabled="true")';
  const path = `//button[(normalize-space()="${name}" or @aria-label="${name}") and ${ready}]`;
  await (await page.waitForSelector(`xpath/${path}`, { visible: true })).click();
}
