import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/"] },
  js.configs.recommended,
  { files: ["assets/web/*.js", "bindings/web/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["bindings/web/worker/*.js"], languageOptions: { globals: globals.worker } },
  { files: ["tests/browser/**/*.js", "benches/*.js", "docs/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
