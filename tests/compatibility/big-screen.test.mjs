/** TVs have old browsers: all that the big screen loads must work in Chromium 88. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tooNewInScripts, tooNewInStyles } from "./too-new.mjs";

const WEB = new URL("../../services/gateway/minedash_gateway/web/", import.meta.url);

/** Polish in shared style sheets. A browser that ignores these shows the same page. */
const HARMLESS = [
  "accent-color",
  "(forced-colors)",
  "forced-color-adjust",
  "mask-composite",
  "text-wrap",
  "-webkit-touch-callout",
];

const read = (url) => readFileSync(new URL(url), "utf8");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const page = read(new URL("head.html", WEB)) + read(new URL("watch.html", WEB));
const linked = (pattern) => matches(page, pattern).map((path) => new URL(path, WEB).href);

test("the big screen's scripts use nothing newer", () => {
  const modules = new Set(linked(/src="\{\{static\}\}\/(.+?)"/g));
  for (const module of modules) {
    for (const path of matches(read(module), /^(?:import|export) [^;]*?"(\.[^"]+\.js)";/gm)) {
      modules.add(new URL(path, module).href);
    }
  }
  assert.ok(modules.has(new URL("js/net/connection.js", WEB).href));
  assert.deepEqual(tooNewInScripts([...modules].map(read)), []);
});

test("the big screen's styles use nothing newer", () => {
  const sheets = linked(/href="\{\{static\}\}\/(.+?\.css)"/g);
  assert.ok(sheets.length > 0);
  const found = sheets.flatMap((sheet) => tooNewInStyles(read(sheet)));
  const harmful = found.filter((feature) => !HARMLESS.includes(feature));
  assert.deepEqual(harmful, []);
});

test("the check finds each kind of newer script", () => {
  for (const source of [
    "list.at(-1)",
    "list.findLast(isOpen)",
    "Object.hasOwn(a, b)",
    "structuredClone(a)",
    "crypto.randomUUID()",
    "AbortSignal.timeout(1)",
    "class A { static {} }",
    "class A { #a; has(b) { return #a in b } }",
    "await ready",
    "/a/v",
  ]) {
    assert.notDeepEqual(tooNewInScripts([source]), [], source);
  }
});

test("the check finds each kind of newer style", () => {
  for (const source of [
    "a { translate: 1px }",
    "a { overflow: clip }",
    "a { height: 100dvh }",
    "a { --ink: color-mix(in srgb, red, blue) }",
    "a:has(b) { top: 0 }",
    "a { & b { top: 0 } }",
    "a { b { top: 0 } }",
    "@container (min-width: 1px) { a { top: 0 } }",
    "@media (width > 1px) { a { top: 0 } }",
  ]) {
    assert.notDeepEqual(tooNewInStyles(source), [], source);
  }
});
