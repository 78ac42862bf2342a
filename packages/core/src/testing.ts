export type { ContractCase } from "./testing/contract.ts";
export { queueContract } from "./testing/queue-contract.ts";
export { sinkContract, type SinkSubject } from "./testing/sink-contract.ts";
export { ledgerContract, type LedgerSubject } from "./testing/ledger-contract.ts";
export { sourceContract, type SourceSubject } from "./testing/source-contract.ts";
