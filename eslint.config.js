import js from "@eslint/js";
import globals from "globals";

import baseline from "./lint/config.js";

export default [
  { ignores: ["target/", "dist/", "**/.venv/"] },
  { ...js.configs.recommended, files: ["**/*.js"] },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["**/*.js"], ignores: ["crates/"], languageOptions: { globals: globals.node } },
  ...baseline,
];
