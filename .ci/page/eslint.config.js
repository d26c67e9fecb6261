import js from "@eslint/js";
import globals from "globals";
import noEnglish from "./no-english.js";

// A name or a line of chat must never become markup.
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { page: { rules: { "no-english": noEnglish } } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property }))],
      "no-var": "error",
      "page/no-english": "error",
      "prefer-const": "error",
    },
  },
];
