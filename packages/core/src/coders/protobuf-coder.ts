import {
  create,
  type DescMessage,
  fromBinary,
  isMessage,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import type { Coder } from "./coder.ts";

/**
 * Messages of one type, or plain objects that `create` accepts for it, in Protobuf's binary format. Fields that the
 * schema does not know are kept.
 *
 * @example
 * orders.setCoder(protobufCoder(OrderSchema));
 */
export function protobufCoder<Schema extends DescMessage>(schema: Schema): Coder<MessageShape<Schema>> {
  if (schema?.kind !== "message") {
    throw new TypeError(
      "protobufCoder takes a message's schema from @bufbuild/protobuf 2, such as OrderSchema.",
    );
  }
  return {
    // The bytes do not say which type they are, and would often parse as another.
    name: `protobuf:${schema.typeName}`,
    fillsDefaults: true,
    encode(value: unknown) {
      if (
        typeof value !== "object" ||
        value === null ||
        (isMessage(value) && value.$typeName !== schema.typeName)
      ) {
        throw new TypeError(`it is not a ${schema.typeName}. Use setCoder() with a coder for its type`);
      }
      return toBinary(schema, create(schema, value as MessageShape<Schema>));
    },
    // Copied, because a message's bytes fields are views of the input.
    decode: (bytes) => fromBinary(schema, new Uint8Array(bytes)),
  };
}
