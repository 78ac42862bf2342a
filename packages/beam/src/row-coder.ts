import { type BeamCoder, beamCoder, formatOf, wrongType } from "./beam-coder.ts";
import { readBytes, writeBytes } from "./scalar-coders.ts";

/** A row's fields, in the order of its Beam schema, each with the coder of its type. */
export type RowSchema = Readonly<Record<string, BeamCoder<unknown>>>;

/** The value of a row with this schema. */
export type Row<Schema extends RowSchema> = {
  -readonly [Field in keyof Schema]: ReturnType<Schema[Field]["decode"]>;
};

/** The number of fields, a bit for each that is null, then the others in order. */
export function row<Schema extends RowSchema>(schema: Schema): BeamCoder<Row<Schema>> {
  const fields = Object.entries(schema).map(([name, coder]) => {
    if (/^(\d+|__proto__)$/.test(name)) {
      throw new TypeError(
        `A Beam row cannot have a field "${name}": an object does not keep it in place. ` +
          "Rename it; only the order of fields is stored.",
      );
    }
    const format = formatOf(coder);
    const label = `${/^\w+$/.test(name) ? name : JSON.stringify(name)}:${format.shape}`;
    return { name, label, isNullable: format.present !== undefined, format: format.present ?? format };
  });

  return beamCoder<Row<Schema>>({
    shape: `row<${fields.map((field) => field.label).join(",")}>`,
    write(writer, value) {
      if (typeof value !== "object" || value === null) throw wrongType("an object", value);
      const values = fields.map((field): unknown => value[field.name] ?? null);
      const nulls = new Uint8Array(values.includes(null) ? Math.ceil(fields.length / 8) : 0);
      values.forEach((each, index) => {
        if (each === null) nulls[index >> 3]! |= 1 << (index & 7);
      });
      writer.varInt(fields.length);
      writeBytes(writer, nulls, true);
      fields.forEach(({ name, isNullable, format }, index) => {
        try {
          if (values[index] !== null || !isNullable) format.write(writer, values[index], true);
        } catch (cause) {
          throw new TypeError(`in field "${name}", ${(cause as Error).message}`, { cause });
        }
      });
    },
    read(reader, nested) {
      const count = reader.varInt();
      if (count < 0) throw reader.malformed(`a row has ${count} fields`);
      // Java leaves out the zero bytes at the end.
      const nulls = readBytes(reader, true);
      const isMarked = (index: number): boolean => (((nulls[index >> 3] ?? 0) >> (index & 7)) & 1) === 1;
      const value: Record<string, unknown> = {};
      fields.forEach(({ name, isNullable, format }, index) => {
        // Fields that were appended to the schema after the row was written are null.
        const isNull = index >= count || isMarked(index);
        if (isNull && !isNullable)
          throw reader.malformed(`the field "${name}" has no value and is not nullable`);
        value[name] = isNull ? null : format.read(reader, true);
      });
      // Fields that were appended for the writer are dropped. Their types are unknown, and so are their lengths.
      let firstExtra = fields.length;
      while (firstExtra < count && isMarked(firstExtra)) firstExtra++;
      if (firstExtra < count) {
        if (nested) {
          throw reader.malformed(
            `a row inside another value has ${count} fields where its schema has ${fields.length}, so its end is unknown`,
          );
        }
        reader.bytes(reader.remaining);
      }
      return value as Row<Schema>;
    },
  });
}
