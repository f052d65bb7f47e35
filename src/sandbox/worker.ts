import { WorkerEntrypoint } from "cloudflare:workers";
import type { NewImage, QueryOutcome, SchemaImage, SqlSandbox, TableChange } from "../api/sandbox.ts";
import { query } from "./sql/query.ts";
import { rewrite } from "./sql/rewrite.ts";

/** Where tenants' input is allowed to burn CPU. It has no bindings, so there is nothing here to reach. */
export default class Sandbox extends WorkerEntrypoint implements SqlSandbox {
  /** Answers the local host's watchdog. */
  override fetch(): Response {
    return new Response(null, { status: 204 });
  }

  query(sql: string, images: SchemaImage[]): Promise<QueryOutcome> {
    return query(sql, images);
  }

  rewrite(image: ReadableStream<Uint8Array> | undefined, changes: TableChange[]): Promise<NewImage> {
    return rewrite(image, changes);
  }
}
