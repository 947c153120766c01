/** Finds what a script or a style sheet uses that Chromium 88 lacks, going by MDN's data. */

import { createRequire } from "node:module";
import { parse } from "acorn";
import { full, recursive } from "acorn-walk";
import * as css from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const CHROMIUM = 88;

/** Under its own name, with no flag. Something that MDN does not list is given the doubt. */
function isThere(feature) {
  if (!feature?.__compat) return true;
  return [feature.__compat.support.chrome].flat().some((support) => {
    const isPlain = !support.prefix && !support.alternative_name && !support.flags;
    const added = Number.parseFloat(String(support.version_added).replace("≤", ""));
    return isPlain && added <= CHROMIUM && !(Number(support.version_removed) <= CHROMIUM);
  });
}

/** Every feature in a branch of the data, by its bare name. */
function byName(branch, found = new Map()) {
  for (const [key, feature] of Object.entries(branch)) {
    if (key === "__compat") continue;
    const name = key.replace(/_static$/, "");
    found.set(name, [...(found.get(name) ?? []), feature]);
    byName(feature, found);
  }
  return found;
}

const GLOBALS = { ...data.api.Window, ...data.api, ...data.javascript.builtins };
const MEMBERS = byName(data.api, byName(data.javascript.builtins));
const CSS_TYPES = byName(data.css.types);
const OWNERS = { document: "Document", navigator: "Navigator", crypto: "Crypto", window: "Window" };

const isNowhere = (features) => features !== undefined && !features.some(isThere);

/**
 * Types are unknown here, so a method counts as too new only if nothing had one of that name.
 * @param {string[]} sources Modules that are loaded together, and may call each other's methods.
 */
export function tooNewInScripts(sources) {
  const programs = sources.map((source) =>
    parse(source, { ecmaVersion: "latest", sourceType: "module" }),
  );
  const nodes = [];
  for (const program of programs) full(program, (node) => nodes.push(node));
  const ownNames = new Set(nodes.flatMap(definedName));
  const found = nodes.map((node) => tooNewSyntax(node) ?? tooNewName(node, ownNames));
  return [...found.filter(Boolean), ...programs.flatMap(topLevelAwaits)];
}

function definedName(node) {
  const isMethod = node.type === "MethodDefinition" || /Function/.test(node.value?.type);
  if (isMethod) return [node.key.name];
  return node.id?.name ? [node.id.name] : [];
}

function tooNewSyntax(node) {
  if (node.type === "StaticBlock") return "static block";
  if (node.left?.type === "PrivateIdentifier") return "#field in";
  if (node.attributes?.length) return "import attributes";
  return /[dv]/.test(node.regex?.flags ?? "") ? `regular expression /${node.regex.flags}` : null;
}

function topLevelAwaits(program) {
  const found = [];
  recursive(program, null, { Function() {}, AwaitExpression: () => found.push("top-level await") });
  return found;
}

function tooNewName(node, ownNames) {
  if (node.type === "MemberExpression" && !node.computed) {
    const [owner, name] = [node.object.name, node.property.name];
    const members = GLOBALS[OWNERS[owner] ?? owner];
    const isThereOnOwner = isThere(members?.[name]) && isThere(members?.[`${name}_static`]);
    return isThereOnOwner ? null : `${owner}.${name}`;
  }
  if (!node.callee) return null;
  const name = node.callee.property?.name ?? node.callee.name;
  if (ownNames.has(name)) return null;
  const isTooNew = node.callee.property ? isNowhere(MEMBERS.get(name)) : !isThere(GLOBALS[name]);
  return isTooNew ? `${name}()` : null;
}

/** @param {string} source */
export function tooNewInStyles(source) {
  const found = [];
  css.walk(css.parse(source, { parseCustomProperty: true }), function visit(node) {
    const feature = tooNewStyle(node, this);
    if (feature) found.push(feature);
  });
  return found;
}

function tooNewStyle(node, { rule, declaration }) {
  const { properties, selectors, "at-rules": atRules } = data.css;
  const unless = (isFine, label) => (isFine ? null : label);
  switch (node.type) {
    case "Rule":
    case "Raw":
    case "NestingSelector":
      return unless(node.type === "Rule" && !rule, "nesting, or syntax that cannot be read");
    case "Atrule":
      return unless(isThere(atRules[node.name]), `@${node.name}`);
    case "Feature":
      return unless(isThere(atRules.media[node.name]), `(${node.name})`);
    case "FeatureRange":
      return "media range";
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return unless(isThere(selectors[node.name]), `:${node.name}`);
    case "Declaration":
      return unless(isThere(properties[node.property]), node.property);
    case "Identifier": {
      const property = properties[declaration?.property];
      const isFine = !isThere(property) || isThere(property?.[node.name]);
      return unless(isFine, `${declaration?.property}: ${node.name}`);
    }
    case "Function":
      return unless(!isNowhere(CSS_TYPES.get(node.name)), `${node.name}()`);
    case "Dimension": {
      const isViewportOrContainer = /^([dsl]v|cq)/.test(node.unit);
      return unless(!isViewportOrContainer && !isNowhere(CSS_TYPES.get(node.unit)), node.unit);
    }
    default:
      return null;
  }
}
