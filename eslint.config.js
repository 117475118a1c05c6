import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(globalIgnores(["dist", "packages","target", "test-results"]), js.configs.recommended, {
  files: ["**/*.ts"],
  extends: [ts.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
});
