import js from "@eslint/js";

// It is tsc that knows the browser's names.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
