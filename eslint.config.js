import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser, sourceType: "script" } },
  { ignores: ["src/"], languageOptions: { globals: globals.node } },
  // These hand functions to a browser.
  { files: ["tests/report/**"], languageOptions: { globals: globals.browser } },
];
