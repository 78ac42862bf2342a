import type { Format } from "../format.ts";
import { ArrayCutter } from "./array-cutter.ts";
import { findArray, type JsonLayout } from "./find-array.ts";
import { keepJson, parseJson } from "./parse-json.ts";

/** Each element of an array. They are cut apart before they are parsed, so a broken one spoils no other. */
export const jsonArray: Format<JsonLayout> = {
  noun: "element",
  isLineBased: false,
  separator: /[ \t\r\n,\]{]/,
  ending: /^\s*\][\s}]*$/,
  layout: findArray,
  cutter: ({ depth }) => new ArrayCutter(depth),
  parser: () => parseJson,
  copiesText: true,
  keep: keepJson,
};
