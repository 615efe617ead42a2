import js from "@eslint/js";
import globals from "globals";

const app = "server/turnkeeper/web";
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const secureOnly = ["randomUUID", "subtle"];

export default [
  { ignores: ["**/.venv", ".tools", "dist"] },
  { files: [`${app}/**/*.js`], ...js.configs.recommended },
  {
    files: [`${app}/**/*.js`],
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 350],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Users' words are text. Describe elements with h()." })),
        ...secureOnly.map((property) => ({ property, message: "It is missing over plain HTTP." })),
      ],
    },
  },
  { files: [`${app}/**/*.js`], ignores: [`${app}/client/**`], languageOptions: { globals: globals.browser } },
  {
    files: ["examples/*.mjs", "loadtests/**/*.mjs", "tests/**/*.js"],
    ...js.configs.recommended,
    languageOptions: { globals: globals.node },
  },
  // The connection has to work without a DOM.
  { files: [`${app}/client/*.js`], languageOptions: { globals: globals["shared-node-browser"] } },
];
