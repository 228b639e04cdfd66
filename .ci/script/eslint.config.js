import js from "@eslint/js";

export default [
  js.configs.recommended,
  { languageOptions: { ecmaVersion: 2021 } }, // the newest syntax that iOS 15.0 and Chrome 90 both read
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }, // tsc knows the browser's names
];
