/** A name as SQL, whatever its case and characters. */
export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** A text as SQL, for the statements that take no parameters. */
export const quoteText = (text: string): string => `E'${text.replace(/['\\]/g, "$&$&")}'`;

/** A table's name. Without a schema, the connection's search path decides. */
export interface TableName {
  readonly schema?: string | undefined;
  readonly name: string;
}

export const tableSql = ({ schema, name }: TableName): string =>
  schema === undefined ? quoteName(name) : `${quoteName(schema)}.${quoteName(name)}`;

/** A table's name as a message shows it. */
export const tableText = ({ schema, name }: TableName): string => (schema ? `${schema}.${name}` : name);

const TABLE = /^(?:("(?:[^"\0]|"")+"|[^."\0]+)\.)?("(?:[^"\0]|"")+"|[^."\0]+)$/;
const unquote = (part: string): string => (part[0] === '"' ? part.slice(1, -1).replaceAll('""', '"') : part);

/** Reads `table` or `schema.table`. Case is kept, and a part that holds a dot is written in double quotes. */
export function parseTableName(option: string, text: unknown): TableName {
  const [, schema, name] = (typeof text === "string" && TABLE.exec(text)) || [];
  if (!name) throw new TypeError(`${option} must be a name such as "orders" or "sales.orders".`);
  return { schema: schema && unquote(schema), name: unquote(name) };
}
