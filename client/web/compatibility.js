// Fails if the page uses a feature that one of its oldest browsers lacks, by MDN's compatibility data.
// A script may use a newer one behind `?.`, since it then does without.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import ts from "typescript";

/** docs/browser.md states these. */
const OLDEST = { chrome: 111, firefox: 121, safari: 16.4, safari_ios: 16.4 };

/** Features whose absence costs nothing that matters. */
const DISPENSABLE = new Set([
  "-webkit-tap-highlight-color", // only touch browsers of that family have the highlight
  "user-select", // Safari has it with a prefix, which is given too
  "pointer", // a phone has no cursor
  "cursor: none",
]);

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @typedef {{name: string, place: string, feature: any}} Use */

/**
 * @param {string} file
 * @returns {Generator<Use>}
 */
function* usesInStyles(file) {
  const { properties, selectors, types, "at-rules": rules } = data.css;
  const functions = { ...types, ...types.color, ...types.gradient, ...types["basic-shape"], ...types.image };
  const text = readFileSync(file, "utf8").replace(/\/\*.*?\*\/|"[^"]*"/gs, (gone) => gone.replace(/./g, " "));
  for (const { 0: statement, index } of text.matchAll(/[^\s{};][^{};]*[{;]/g)) {
    const place = `${file}:${text.slice(0, index).split("\n").length}`;
    /** @type {(pattern: RegExp, find: (name: string) => any) => Use[]} */
    const each = (pattern, find) =>
      Array.from(statement.matchAll(pattern), ([, name]) => ({ name, place, feature: find(name) }));
    if (statement.startsWith("@")) {
      yield* each(/^@([\w-]+)/g, (name) => rules[name]);
      yield* each(/\(([\w-]+)/g, (name) => rules.media[name]);
    } else if (statement.endsWith("{")) {
      yield* each(/:([\w-]+)/g, (name) => selectors[name]);
      yield* each(/(&)/g, () => selectors.nesting);
    } else {
      const property = properties[statement.split(":")[0]];
      yield* each(/^([\w-]+)/g, () => property);
      yield* each(/([\w-]+)\(/g, (name) => functions[name]);
      yield* each(/\d([a-z]+)/g, (unit) => types.length[unit]);
      if (DISPENSABLE.has(statement.slice(0, -1))) continue;
      yield* each(/\s([a-z-]+)(?=[\s;,])/g, (keyword) => property?.[keyword]);
    }
  }
}

/**
 * The type checker tells which of the browser's interfaces each name belongs to.
 * @param {string[]} files
 * @returns {Generator<Use>}
 */
function* usesInScripts(files) {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const program = ts.createProgram(files, ts.parseJsonConfigFileContent(config, ts.sys, ".").options);
  const checker = program.getTypeChecker();
  const interfaces = { ...data.api.Window, ...data.api, ...data.javascript.builtins };

  /** @type {(type: ts.Type) => string[]} The names of a type and of all that it extends. */
  const lineage = (type) => {
    if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
    const name = type.symbol?.name.replace(/^Readonly|Constructor$/, "") ?? "";
    return [name, ...(type.getBaseTypes() ?? []).flatMap(lineage)];
  };
  /** @type {(type: ts.Type | undefined, member: string, declared: ts.Symbol | undefined) => any} */
  const memberOf = (type, member, declared) => {
    const declaration = declared?.declarations?.[0];
    if (!type || !declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return undefined;
    const owners = [declaration.parent, declaration.parent.parent].map((owner) => ts.getNameOfDeclaration(owner));
    // A mixin's members are listed under the interfaces that include it, which for the page's is mostly an element.
    const names = [...lineage(type), ...owners.map((owner) => owner?.getText() ?? ""), "HTMLElement", "Element"];
    return names.flatMap((name) => [interfaces[name]?.[member], interfaces[name]?.[`${member}_static`]]).find(Boolean);
  };
  /** @type {(name: ts.Identifier) => any} */
  const featureOf = (name) => {
    const { parent, text } = name;
    if (ts.isPropertyAccessExpression(parent) && parent.name === name) {
      const guarded =
        ts.isOptionalChain(parent) || (ts.isOptionalChain(parent.parent) && parent.parent.questionDotToken);
      const type = checker.getTypeAtLocation(parent.expression);
      return guarded ? undefined : memberOf(type, text, checker.getSymbolAtLocation(name));
    }
    if (ts.isPropertyAssignment(parent) && parent.name === name) {
      const type = checker.getContextualType(parent.parent);
      const choices = type?.isUnion() ? type.types : [type];
      return choices.map((choice) => memberOf(choice, text, choice?.getProperty(text))).find(Boolean);
    }
    const source = checker.getSymbolAtLocation(name)?.valueDeclaration?.getSourceFile();
    return source && program.isSourceFileDefaultLibrary(source) ? interfaces[text] : undefined;
  };
  /** @type {(node: ts.Node) => Generator<Use>} */
  function* visit(node) {
    if (ts.isIdentifier(node)) {
      const file = node.getSourceFile();
      const place = `${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
      yield { name: node.text, place, feature: featureOf(node) };
    }
    for (const child of node.getChildren()) if (!ts.isJSDoc(child)) yield* visit(child);
  }
  for (const file of program.getSourceFiles()) if (/\.js$/.test(file.fileName)) yield* visit(file);
}

/**
 * @param {any} feature
 * @returns {string[]} the oldest browsers that lack it
 */
function lacking({ __compat: { support } }) {
  /** @type {(browser: string, oldest: number) => boolean} */
  const has = (browser, oldest) =>
    [support[browser]].flat().some(({ version_added, version_removed, flags, prefix, alternative_name }) => {
      const since = Number.parseFloat(String(version_added).replace("≤", ""));
      return (
        since <= oldest && !(Number.parseFloat(version_removed) <= oldest) && !flags && !prefix && !alternative_name
      );
    });
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => (has(browser, oldest) ? [] : `${browser} ${oldest}`));
}

const files = ["assets", "report"].flatMap((dir) =>
  readdirSync(dir, { recursive: true }).map((name) => `${dir}/${name}`),
);
const uses = [
  ...files.filter((file) => file.endsWith(".css")).flatMap((file) => [...usesInStyles(file)]),
  ...usesInScripts(files.filter((file) => file.endsWith(".js"))),
].filter(({ name, feature }) => feature?.__compat && !DISPENSABLE.has(name));
for (const { name, place, feature } of uses) {
  const browsers = lacking(feature);
  if (browsers.length === 0) continue;
  console.error(`${place}: ${name} is missing from ${browsers.join(", ")}`);
  process.exitCode = 1;
}
console.log(`Checked ${new Set(uses.map(({ feature }) => feature)).size} features against the oldest browsers.`);
