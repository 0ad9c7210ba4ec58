import js from "@eslint/js";
import globals from "globals";

// assets/web/gl.d.ts has their types.
const fromMiniquad = {
  importObject: "readonly",
  into_sapp_keycode: "readonly",
  wasm_exports: "writable",
  wasm_memory: "writable",
};

export default [
  js.configs.recommended,
  {
    files: ["assets/web/*.js"],
    languageOptions: { globals: { ...globals.browser, ...fromMiniquad } },
  },
  // A test also hands functions to the browser.
  {
    files: ["tests/web/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
