// Lint rules that hold scripts and stylesheets to the oldest browsers, by MDN's compatibility data.

import data from "@mdn/browser-compat-data/forLegacyNode";

// In anything older, `.too-old` in play/screen.css covers the table.
const OLDEST = { safari_ios: 15.4, safari: 15.4, chrome: 108, chrome_android: 108, firefox: 121 };

/** The first of those browsers that lacks a feature, if any does. */
function lacking(feature) {
  const has = (version) => (each) =>
    !(each.prefix || each.alternative_name || each.flags) && parseFloat(`${each.version_added}`.replace("≤", "")) <= version;
  const support = feature?.__compat?.support;
  return support && Object.entries(OLDEST).find(([name, version]) => ![support[name]].flat().some(has(version)))?.join(" ");
}

/** `visitors(check)` calls `check(node, name, feature)`. The rule's options name what may be missing. */
const rule = (visitors) => ({
  meta: { schema: { type: "array", items: { type: "string" } } },
  create(context) {
    const check = (node, name, feature) => {
      const browser = lacking(feature);
      if (browser && !context.options.includes(name.split(": ")[0])) context.report({ loc: node.loc, message: `${name} is not in ${browser}.` });
    };
    return visitors(check, context.sourceCode);
  },
});

const { api, css, javascript } = data;
const { builtins } = javascript;
// A linter cannot tell an object's type. A method is refused if it is one of the language's or a
// page's, and nothing of that name is old enough.
const ALL_TYPES = [...Object.values(builtins), ...Object.values(api)];
const OF_A_PAGE = /Element$|^(Node|Document|Event|Animation|Response|Request|Blob|URL|URLSearchParams|Headers)$/;
const PAGE_TYPES = [...Object.values(builtins), ...Object.keys(api).filter((name) => OF_A_PAGE.test(name)).map((name) => api[name])];

const scripts = rule((check, source) => ({
  "CallExpression[optional=false] > MemberExpression.callee[property.type=Identifier]"({ object, property }) {
    const among = (types) => types.map((type) => type[property.name]).filter(Boolean);
    const global = object.name && (object.name in builtins || object.name in api || object.name === "navigator");
    if (!global && among(ALL_TYPES).every(lacking)) check(property, property.name, among(PAGE_TYPES)[0]);
  },
  "Program:exit"() {
    const globals = source.scopeManager.globalScope.variables.flatMap(({ references }) => references);
    for (const { identifier } of globals) {
      const { name, parent } = identifier;
      const feature = builtins[name] ?? api[name] ?? api.Window[name];
      const owner = { document: api.Document, navigator: api.Navigator, crypto: api.Crypto }[name] ?? feature;
      const member = parent.object === identifier && parent.property.name;
      check(identifier, name, feature);
      if (member) check(parent, `${name}.${member}`, owner?.[`${member}_static`] ?? owner?.[member]);
    }
  },
  StaticBlock: (node) => check(node, "A static block", javascript.classes.static.initialization_blocks),
  "Literal[regex.pattern=/\\(\\?<[=!]/]": (node) => check(node, "Lookbehind", javascript.regular_expressions.lookbehind_assertion),
}));

const FUNCTIONS = { ...css.types.color, ...css.types.image, ...css.types.gradient, ...css.types["easing-function"], ...css.types };
const unitOf = (unit) => css.types.length[unit.startsWith("cq") ? "container_query_length_units" : unit];

const styles = rule((report, source) => {
  // Anything goes inside @supports, or in a property that its rule also sets earlier or with a prefix.
  const guarded = (node) => {
    const around = [...source.getAncestors(node), node];
    const at = around.findLastIndex(({ type }) => type === "Declaration");
    const { property } = around[at] ?? {};
    const siblings = [...(around[at - 1]?.children ?? [])];
    const fallback = siblings.find((each) => [property, `-webkit-${property}`].includes(each.property));
    return (at >= 0 && fallback && fallback !== around[at]) || around.some(({ type, name }) => type === "Atrule" && name === "supports");
  };
  const check = (node, name, feature) => lacking(feature) && !guarded(node) && report(node, name, feature);
  return {
    Atrule: (node) => check(node, `@${node.name}`, css["at-rules"][node.name]),
    "Rule :matches(Rule, Atrule)": (node) => check(node, "Nesting", css.selectors.nesting),
    "MediaQuery FeatureRange": (node) => check(node, "A range in a query", css["at-rules"].media.range_syntax),
    "PseudoClassSelector, PseudoElementSelector": (node) => check(node, `:${node.name}`, css.selectors[node.name]),
    Function: (node) => check(node, `${node.name}()`, FUNCTIONS[node.name]),
    Dimension: (node) => check(node, node.unit, unitOf(node.unit)),
    Declaration(node) {
      const feature = css.properties[node.property];
      if (node.property.startsWith("-")) return;
      if (lacking(feature)) return check(node, node.property, feature);
      for (const { type, name } of node.value.children ?? []) {
        if (type === "Identifier") check(node, `${node.property}: ${name}`, feature?.[name]);
      }
    },
  };
});

export default { rules: { scripts, styles } };
