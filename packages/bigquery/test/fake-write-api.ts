// The Storage Write API's default stream, with its documented limits and errors.
import { createRequire } from "node:module";
import { promisify } from "node:util";
import type { TableField } from "@google-cloud/bigquery";
import * as grpc from "@grpc/grpc-js";
import { fromJSON } from "@grpc/proto-loader";
import { type ProtoMessage, rowDecoder } from "./fake-rows.ts";
import { type FakeTable, type FakeTables, type StoredRow, storageType } from "./fake-table.ts";

/** What goes wrong with one request. */
export type Fault =
  /** The error comes inside a response, or with `endsCall` as the call's status. */
  | { code: number; message: string; endsCall?: boolean }
  /** No answer; the call ends with status OK; the rows are stored but the call breaks before the answer. */
  | "silence"
  | "hang-up"
  | "lost-answer";

/** What a test sees of the service, and how it steers it. */
interface WriteApiState {
  /** Every append received. */
  readonly appends: { rows: number; bytes: number; call: number }[];
  /** Used up in order, one an append. `undefined` lets an append through. */
  readonly faults: (Fault | undefined)[];
  /** Used up in order, one a `GetWriteStream`. */
  readonly schemaFaults: { code: number; message: string }[];
  /** How many bad rows an answer names. With 0, it only says that the request is invalid. */
  rowErrorLimit: number;
  /** 20 MiB, or 10 MB by older accounts. */
  maxRequestBytes: number;
  /** How it answers for a table that it does not know: NOT_FOUND or PERMISSION_DENIED. */
  unknownTableCode: 5 | 7;
  openCalls: number;
}

interface AppendRequest {
  writeStream: string;
  protoRows: { writerSchema?: { protoDescriptor: ProtoMessage }; rows: { serializedRows: Buffer[] } };
  defaultMissingValueInterpretation: string;
  missingValueInterpretations: Record<string, string>;
}

function toStorageField(field: TableField): object {
  return {
    ...field,
    type: storageType(field.type),
    mode: field.mode ?? "NULLABLE",
    fields: field.fields?.map(toStorageField),
    timestampPrecision: field.timestampPrecision && { value: field.timestampPrecision },
  };
}

export async function startWriteApi(tables: FakeTables) {
  const protos = createRequire(import.meta.url)("@google-cloud/bigquery-storage/build/protos/protos.json");
  const definition = fromJSON(protos, { longs: String, enums: String, defaults: true });
  const service = definition["google.cloud.bigquery.storage.v1.BigQueryWrite"] as grpc.ServiceDefinition;
  const state: WriteApiState = {
    appends: [],
    faults: [],
    schemaFaults: [],
    rowErrorLimit: 100,
    maxRequestBytes: 20 * 1024 * 1024,
    unknownTableCode: 5,
    openCalls: 0,
  };
  let calls = 0;

  function tableOf(stream: string) {
    const name = /^projects\/(.+)\/datasets\/(.+)\/tables\/(.+)\/streams\/_default$/.exec(stream);
    const table = tables.get(name?.slice(1).join(".") ?? "");
    return table?.unknownFor && table.unknownFor-- ? undefined : table;
  }
  const notFound = (stream: string) => ({
    code: state.unknownTableCode,
    message:
      state.unknownTableCode === 5
        ? `Requested entity was not found. Entity: ${stream}`
        : `Permission 'TABLES_UPDATE_DATA' denied on resource '${stream}' (or it may not exist).`,
  });
  function knownFields({ fields, lastColumnLag: lag }: FakeTable, by: "appends" | "schemaReads") {
    return lag?.[by] && lag[by]-- ? fields.slice(0, -1) : fields;
  }

  function getWriteStream(
    { request }: grpc.ServerUnaryCall<{ name: string; view: string }, unknown>,
    done: grpc.sendUnaryData<unknown>,
  ) {
    const table = tableOf(request.name);
    const fault = state.schemaFaults.shift();
    if (fault || !table) return done(fault ?? notFound(request.name));
    const tableSchema =
      request.view === "FULL" ? { fields: knownFields(table, "schemaReads").map(toStorageField) } : null;
    done(null, { name: request.name, tableSchema });
  }

  function appendRows(call: grpc.ServerDuplexStream<AppendRequest & { size: number }, unknown>) {
    const number = ++calls;
    const route = new URLSearchParams(String(call.metadata.get("x-goog-request-params")[0]));
    let descriptor: ProtoMessage | undefined;
    let knownSchema: string | undefined;
    let turn = Promise.resolve();
    const end = (status: { code: number; message: string }) => void call.emit("error", status);

    async function answer(request: AppendRequest & { size: number }) {
      const { serializedRows } = request.protoRows.rows;
      state.appends.push({ rows: serializedRows.length, bytes: request.size, call: number });
      const fault = state.faults.shift();
      if (fault === "silence") return;
      if (fault === "hang-up") return void call.end();
      if (typeof fault === "object") return fault.endsCall ? end(fault) : void call.write({ error: fault });

      const table = tableOf(request.writeStream);
      if (!table || route.get("write_stream") !== request.writeStream)
        return end(notFound(request.writeStream));
      if (request.size > state.maxRequestBytes) return end({ code: 3, message: "Request is too large." });
      if (serializedRows.length === 0) return end({ code: 3, message: "Rows must be specified." });
      descriptor ??= request.protoRows.writerSchema!.protoDescriptor;

      let decode;
      try {
        decode = rowDecoder(descriptor, knownFields(table, "appends"), (name) => {
          const meaning =
            request.missingValueInterpretations[name] ?? request.defaultMissingValueInterpretation;
          return meaning === "DEFAULT_VALUE";
        });
      } catch (error) {
        return end({ code: 3, message: (error as Error).message });
      }
      const rows: StoredRow[] = [];
      const rowErrors = serializedRows.flatMap((bytes, index) => {
        try {
          const row = decode(bytes);
          const reason = table.check?.(row);
          if (reason) throw new Error(reason);
          rows.push(row);
          return [];
        } catch (error) {
          return [{ index, code: "FIELDS_ERROR", message: (error as Error).message }];
        }
      });
      // One bad row, and nothing of the request is stored.
      if (rowErrors.length > 0) {
        const message =
          state.rowErrorLimit > 0
            ? "Errors found while processing rows."
            : `${rowErrors[0]!.message} Entity: ${request.writeStream}`;
        return void call.write({
          error: { code: 3, message },
          rowErrors: rowErrors.slice(0, state.rowErrorLimit),
        });
      }
      for (const row of rows) table.rows.push(row);
      if (fault === "lost-answer") return end({ code: 14, message: "The connection dropped." });

      const schema = JSON.stringify(table.fields);
      const changed = schema !== (knownSchema ?? schema);
      knownSchema = schema;
      call.write({
        appendResult: {},
        updatedSchema: changed ? { fields: table.fields.map(toStorageField) } : null,
      });
    }

    state.openCalls++;
    call.once("close", () => state.openCalls--);
    call.on("data", (request) => (turn = turn.then(() => answer(request))));
    call.on("end", () => (turn = turn.then(() => void call.end())));
  }

  const { AppendRows } = service;
  const sized = (bytes: Buffer) => ({ ...AppendRows!.requestDeserialize(bytes), size: bytes.length });
  const server = new grpc.Server({ "grpc.max_receive_message_length": -1 });
  server.addService(
    { ...service, AppendRows: { ...AppendRows!, requestDeserialize: sized } },
    { getWriteStream, appendRows },
  );
  const port = await promisify(server.bindAsync.bind(server))(
    "127.0.0.1:0",
    grpc.ServerCredentials.createInsecure(),
  );
  return { state, port, stop: () => server.forceShutdown() };
}
