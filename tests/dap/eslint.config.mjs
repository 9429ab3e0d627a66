import typescript from "typescript-eslint";

// An editor's extension is loaded as CommonJS.
export default [
  ...typescript.configs.recommended,
  { files: ["editors/**"], rules: { "@typescript-eslint/no-require-imports": "off" } },
];
