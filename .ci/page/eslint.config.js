import js from "@eslint/js";
import globals from "globals";

// A name or a line of chat must never become markup.
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property }))],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
