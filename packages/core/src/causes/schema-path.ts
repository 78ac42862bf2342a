import { type Fields, isObject } from "../coders/plain-data.ts";

// Standard Schema does not say whether a key in a path is a field's name or a record's key, but the schema's own
// description does. These are the properties in which zod 3 and 4, Valibot and Yup keep its parts.
const NAMED_FIELDS = ["shape", "entries", "fields"];
const VALUES_OF_ANY_KEY = ["valueType", "catchall", "value", "rest"];
const ITEMS = ["element", "item", "items", "type", "innerType"];
const SAME_VALUE = ["innerType", "schema", "in", "out", "left", "right", "options", "wrapped", "getter"];

const MAX_ALTERNATIVES = 200;

function partsOf(description: Fields, names: readonly string[]): unknown[] {
  return names
    .flatMap((name) => {
      const part = description[name];
      // zod defers these two, so that a schema can hold itself. Valibot's `getter` takes the input.
      const isDeferred = typeof part === "function" && part.length === 0 && /^(?:shape|getter)$/.test(name);
      return isDeferred ? (part() as unknown) : part;
    })
    .filter(isObject);
}

/** The descriptions of all that judge one value: the schemas, what they wrap, and their alternatives. */
function describe(schemas: readonly unknown[]): Fields[] {
  const all = new Set(schemas as Fields[]);
  const descriptions: Fields[] = [];
  for (const schema of all) {
    const description = ((schema._zod as Fields | undefined)?.def ?? schema._def ?? schema) as Fields;
    if (descriptions.push(description) > MAX_ALTERNATIVES) break;
    for (const inner of partsOf(description, SAME_VALUE)) all.add(inner as Fields);
  }
  return descriptions;
}

/** The keys of an issue's path that the schema names, without the indexes and record keys that the data chose. */
export function fieldNames(schema: unknown, path: readonly PropertyKey[]): string[] {
  const names: string[] = [];
  let schemas = [schema];
  for (const key of path.map(String)) {
    const descriptions = describe(schemas);
    const parts = (kinds: readonly string[]): unknown[] =>
      descriptions.flatMap((each) => partsOf(each, kinds));
    schemas = parts(NAMED_FIELDS).flatMap((fields) =>
      Object.hasOwn(fields as Fields, key) ? [(fields as Fields)[key]] : [],
    );
    if (schemas.length > 0) {
      names.push(key);
      continue;
    }
    schemas = parts(VALUES_OF_ANY_KEY);
    // Where the schema does not tell, a key with a digit or an @ is taken for an index or an id.
    if (schemas.length === 0 && !/[\d@]/.test(key)) names.push(key);
    else schemas.push(...parts(ITEMS));
  }
  return names;
}
