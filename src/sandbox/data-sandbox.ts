import { WorkerEntrypoint } from "cloudflare:workers";
import type { BoardSandbox, PathEdit, YamlOutcome } from "../shared/boards.ts";
import type { Table } from "../shared/data.ts";
import type {
  CheckedRequest,
  Compiled,
  Consulted,
  DescriptionRef,
  DescriptionSandbox,
  ReferenceQuery,
  RequestToCheck,
} from "../shared/descriptions.ts";
import type { DocumentOutcome, DocumentSandbox, DocumentToRead } from "../shared/files.ts";
import type {
  Comparable,
  Difference,
  EditedTables,
  NetworkSandbox,
  OutputsToRead,
  ReadOutputs,
  TablesToFill,
} from "../shared/network.ts";
import type { KnownNames, NewPackage, PackageOutcome, PackageSandbox } from "../shared/packages.ts";
import type {
  CommandOutput,
  ParseOutcome,
  Parser,
  ParserSandbox,
  Refusal,
  TemplateFolder,
  Trial,
} from "../shared/parsers.ts";
import type {
  ImportOutcome,
  NewImage,
  QueryOptions,
  QueryOutcome,
  SchemaImage,
  SqlSandbox,
  TableChange,
  TableImport,
} from "../shared/sandbox.ts";
import type {
  Losses,
  Network,
  Outage,
  PathQuery,
  Paths,
  TopologySandbox,
  WeakPoints,
} from "../shared/topology.ts";
import { editYaml, linesOf } from "./boards/yaml.ts";
import { descriptions } from "./descriptions/sandbox.ts";
import { holdsSecrets } from "./documents/holds-secrets.ts";
import { readDocument } from "./documents/read.ts";
import { compareOutputs } from "./network/compare.ts";
import { readOutputs } from "./network/read.ts";
import { fillNetworkTables, removeSampleRows } from "./network/tables.ts";
import { readPackage } from "./packages/read.ts";
import { query } from "./sql/query.ts";
import { rewrite } from "./sql/rewrite.ts";
import { importTable } from "./tables/import.ts";
import { parseOutputs } from "./textfsm/parse-outputs.ts";
import { readTemplateFolder, tryTemplate } from "./textfsm/sandbox.ts";
import { findCutOff, findWeakPoints } from "./topology/failures.ts";
import { findPaths } from "./topology/paths.ts";

/** Where tenants' input is allowed to burn CPU. It has no bindings, so there is nothing here to reach. */
export class DataSandbox
  extends WorkerEntrypoint
  implements
    SqlSandbox,
    DescriptionSandbox,
    DocumentSandbox,
    BoardSandbox,
    PackageSandbox,
    ParserSandbox,
    NetworkSandbox,
    TopologySandbox
{
  /** Answers the local host's watchdog. */
  override fetch(): Response {
    return new Response(null, { status: 204 });
  }

  query(sql: string, images: SchemaImage[], options?: QueryOptions): Promise<QueryOutcome> {
    return query(sql, images, options);
  }

  rewrite(image: ReadableStream<Uint8Array> | undefined, changes: TableChange[]): Promise<NewImage> {
    return rewrite(image, changes);
  }

  importTable(request: TableImport): Promise<ImportOutcome> {
    return importTable(request);
  }

  async editYaml(yaml: string, edits: PathEdit[]): Promise<YamlOutcome> {
    return editYaml(yaml, edits);
  }

  async linesOf(yaml: string, paths: string[]): Promise<(number | undefined)[]> {
    return linesOf(yaml, paths);
  }

  async readPackage(given: NewPackage, known: KnownNames): Promise<PackageOutcome> {
    return readPackage(given, known);
  }

  async findPaths(network: Network, query: PathQuery): Promise<Paths> {
    return findPaths(network, query);
  }

  async findWeakPoints(network: Network): Promise<WeakPoints> {
    return findWeakPoints(network);
  }

  async findCutOff(network: Network, outage: Outage): Promise<Losses> {
    return findCutOff(network, outage);
  }

  async tryTemplate(template: string, texts: string[]): Promise<(Trial | Refusal)[] | Refusal> {
    return tryTemplate(template, texts);
  }

  async parseOutputs(parsers: Parser[], outputs: CommandOutput[]): Promise<ParseOutcome[]> {
    return parseOutputs(parsers, outputs);
  }

  async readTemplateFolder(zip: Uint8Array): Promise<TemplateFolder | Refusal> {
    return readTemplateFolder(zip);
  }

  readDocument(document: DocumentToRead): Promise<DocumentOutcome> {
    return readDocument(document);
  }

  holdsSecrets(document: DocumentToRead): Promise<boolean> {
    return holdsSecrets(document);
  }

  readOutputs(request: OutputsToRead): Promise<ReadOutputs> {
    return readOutputs(request);
  }

  fillNetworkTables(
    image: ReadableStream<Uint8Array> | undefined,
    present: Table[],
    request: TablesToFill,
  ): Promise<EditedTables> {
    return fillNetworkTables(image, present, request);
  }

  removeSampleRows(image: ReadableStream<Uint8Array> | undefined, tables: Table[]): Promise<EditedTables> {
    return removeSampleRows(image, tables);
  }

  async compareOutputs(pairs: [Comparable, Comparable][]): Promise<Difference[]> {
    return pairs.map(([before, after]) => compareOutputs(before, after));
  }

  compileDescription(document: ReadableStream<Uint8Array>): Promise<Compiled> {
    return descriptions.compileDescription(document);
  }

  searchReference(description: DescriptionRef, search: ReferenceQuery): Promise<Consulted<string>> {
    return descriptions.searchReference(description, search);
  }

  checkRequest(description: DescriptionRef, request: RequestToCheck): Promise<Consulted<CheckedRequest>> {
    return descriptions.checkRequest(description, request);
  }
}
