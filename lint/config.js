// The part of ESLint's configuration that holds the browser's code to the baseline.

import css from "@eslint/css";
import esx from "eslint-plugin-es-x";

import { data, lacking } from "./baseline.js";
import { scripts } from "./scripts.js";
import { styles } from "./styles.js";

const { classes, regular_expressions } = data.javascript;

/** The parser refuses any later syntax. Of this edition's, some may still be missing. */
const EDITION = 2022;
const SYNTAX = {
  "es-x/no-class-static-block": classes.static.initialization_blocks,
  "es-x/no-regexp-lookbehind-assertions": regular_expressions.lookbehind_assertion,
  "es-x/no-regexp-modifiers": regular_expressions.modifier,
  "es-x/no-regexp-v-flag": data.javascript.builtins.RegExp.unicodeSets,
};

const baseline = { rules: { scripts, styles } };
const missingSyntax = Object.keys(SYNTAX).filter((rule) => lacking(SYNTAX[rule]));

export default [
  {
    files: ["crates/**/*.js"],
    languageOptions: { ecmaVersion: EDITION },
    plugins: { baseline, "es-x": esx },
    rules: {
      "baseline/scripts": "error",
      ...Object.fromEntries(missingSyntax.map((rule) => [rule, "error"])),
    },
  },
  {
    files: ["crates/**/*.css"],
    language: "css/css",
    plugins: { baseline, css },
    rules: { "baseline/styles": "error" },
  },
];
