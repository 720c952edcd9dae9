import assert from "node:assert/strict";
import { test } from "node:test";

import { ESLint } from "eslint";

const eslint = new ESLint();

/** Lints the lines as one file of the browser's, and holds each to its complaint or to none. */
async function assertComplaints(extension, cases) {
  const filePath = `crates/table/assets/app/sample.${extension}`;
  const text = cases.map(([line]) => line).join("\n");
  const [{ messages }] = await eslint.lintText(text, { filePath });
  cases.forEach(([line, expected = /^$/], at) => {
    const found = messages.filter((it) => it.line === at + 1).map((it) => it.message);
    assert.match(found.join(" "), expected, `${line} got: ${found}`);
  });
}

test("scripts are held to the baseline", () =>
  assertComplaints("js", [
    ['import { h } from "./dom.js";'],
    ['h("div").showPopover();', /^showPopover is missing from Safari 16, Safari on iOS 16\.$/],
    ['JSON.parse("").hidePopover();', /hidePopover/],
    ['h("div", { popover: "auto" });', /popover/],
    ['h("search");', /<search>/],
    ['document.body.matches(":popover-open");', /:popover-open/],
    ['document.body.addEventListener("scrollend", close);', /scrollend/],
    ["document.body.focus({ focusVisible: true });", /focusVisible/],
    ["export const { checkVisibility } = document.body;", /checkVisibility/],
    ["document.body.ariaBrailleLabel;", /ariaBrailleLabel/],
    ["AbortSignal.any([]);", /any is/],
    ["requestIdleCallback(close);", /requestIdleCallback/],
    ["window.requestIdleCallback(close);", /requestIdleCallback/],
    ['new CompressionStream("gzip");', /CompressionStream/],
    ["Object.groupBy([], String);", /groupBy/],
    ["new Set().union(new Set());", /union/],
    ["new Map().keys().toArray();", /toArray/],
    ['"a, b".split(/(?<=,) /);', /lookbehind/],
    ['new RegExp("(?<!a)b");', /lookbehind/],
    ["export class Early { static {} }", /static block/],
    ['[1].toSorted().findLast(Boolean); h("dialog").showModal(); structuredClone({ a: 1 });'],
    ["({ showPopover() {} }).showPopover();"],
  ]));

test("newer syntax does not parse", () => assertComplaints("js", [["/[a--b]/v;", /Parsing/]]));

test("styles are held to the baseline", () =>
  assertComplaints("css", [
    ["a { color: light-dark(red, blue) }", /^light-dark\(\) is missing from Safari 16/],
    ["a { --soft: color-mix(in srgb, red, blue) }", /color-mix/],
    ["a { color: oklch(from red l c h) }", /oklch\(from/],
    ["a { & b { color: red } }", /Nesting/],
    ["a { @media print { color: red } }", /Nesting/],
    ["a:popover-open { color: red }", /:popover-open/],
    ["a { height: 2lh }", /lh/],
    ["a { text-wrap: balance }", /text-wrap/],
    ["a { justify-content: safe center }", /safe/],
    ["a { user-select: none }", /user-select/],
    ["a { hanging-punctuation: first }", /Firefox/],
    ["@media (width < 600px) { a { color: red } }", /range/],
    ["@starting-style { a { color: red } }", /@starting-style/],
    ["@supports (display: grid) { a { color: color-mix(in srgb, red, blue) } }", /color-mix/],
    [
      "@supports (color: color-mix(in srgb, red, red)) { a { color: color-mix(in srgb, red, tan) } }",
    ],
    ["a:has(b) { -webkit-user-select: none; user-select: none; height: 9dvh; cursor: grab }"],
  ]));
