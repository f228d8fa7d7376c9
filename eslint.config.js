import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import browsers from "./eslint.browsers.js";

// Looked for before they are used.
const OPTIONAL = ["navigator.share", "navigator.vibrate", "navigator.wakeLock", "Notification", "Notification.permission", "Notification.requestPermission"];
// A page is whole without these.
const REFINEMENTS = [
  "cursor", "field-sizing", "font-family", "forced-color-adjust", "hyphens", "overscroll-behavior", "print-color-adjust",
  "resize", "scrollbar-width", "text-wrap",
];
// Their keywords are recent only outside a grid or a flexbox.
const ALIGNMENT = ["align-content", "place-self"];
// common/joining/ reads named imports and exported constants, classes and functions, by the line.
const UNJOINABLE = [
  "ImportDefaultSpecifier, ImportNamespaceSpecifier, ImportExpression, ExportAllDeclaration, ExportDefaultDeclaration",
  "ExportNamedDeclaration[declaration=null]",
  "ExportNamedDeclaration > VariableDeclaration:matches([kind='let'], [declarations.length>1], [declarations.0.id.type!='Identifier'])",
  "AwaitExpression:not(:function *)",
  "TemplateElement[value.raw=/\\n/]",
  "Identifier[name='modules']",
];

export default [
  { ignores: [".venv/", ".pytest_cache/", ".demo/"] },
  { ...js.configs.recommended, files: ["**/*.js"] },
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, ...globals.serviceworker } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must stay text, so markup is never built from strings.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  {
    files: ["*/static/**/*.js", "templates/**/*.js"],
    plugins: { browsers },
    rules: {
      "browsers/scripts": ["error", ...OPTIONAL],
      "no-restricted-syntax": ["error", ...UNJOINABLE.map((selector) => ({ selector, message: "The server cannot join this." }))],
    },
  },
  {
    files: ["*/static/**/*.css"],
    language: "css/css",
    plugins: { browsers, css },
    rules: { "browsers/styles": ["error", ...REFINEMENTS, ...ALIGNMENT, "@container", "container-type"] },
  },
  {
    // Elsewhere a container query only refines a layout. The table could not be played without its own.
    files: ["play/static/**/*.css", "friends/static/rooms/*.css", "coaching/static/coaching/review.css"],
    rules: { "browsers/styles": ["error", ...REFINEMENTS, ...ALIGNMENT] },
  },
];
