import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  { files: ["**/*.js", "**/*.mjs"], ...js.configs.recommended },
  { files: ["**/*.css"], language: "css/css", ...css.configs.recommended },
  // The attribute `hidden` must beat any `display`, and Safari gets user-select with its prefix.
  {
    files: ["**/*.css"],
    rules: { "css/no-important": "off", "css/use-baseline": ["error", { allowProperties: ["user-select"] }] },
  },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  { ignores: ["src/"], languageOptions: { globals: globals.node } },
  // These hand functions to a browser.
  { files: ["tests/report/**"], languageOptions: { globals: globals.browser } },
];
