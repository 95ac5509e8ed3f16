import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: [".ci/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
