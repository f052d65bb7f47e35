import { z } from "zod";
import { JsonObject, limit, offset, Timestamp, withDefault } from "./common.ts";

const Segment = z
  .string()
  .max(200)
  .regex(/^[^.]+$/, 'A namespace label cannot be empty or contain "."');

const Path = z.array(Segment).max(16);

/** Postgres can hold neither, and a store must give back exactly what it took. */
const isStorable = (value: unknown): boolean =>
  !/(?<!\\)(\\\\)*\\u(0000|d[89a-f]..)/.test(JSON.stringify(value));

const storable = <T extends z.ZodType>(schema: T): T =>
  schema.refine(isStorable, "The store cannot hold a NUL character or half a surrogate pair");

const address = { namespace: Path.min(1), key: z.string().min(1).max(500) };

const fitsIndex = ({ namespace, key }: { namespace: string[]; key: string }): boolean =>
  new TextEncoder().encode(namespace.join(".") + key).length <= 2000;

export const ItemAddress = storable(z.object(address));
export type ItemAddress = z.infer<typeof ItemAddress>;

export const ItemQuery = storable(
  z.object({
    namespace: z
      .string()
      .transform((joined) => joined.split("."))
      .pipe(address.namespace),
    key: address.key,
  }),
);

export const NewItem = storable(
  z.object({
    ...address,
    value: JsonObject,
    ttl: z.null("Items do not expire, so ttl is not supported").optional(),
  }),
).refine(fitsIndex, "The namespace and key together pass the limit of 2,000 bytes");

export const Item = z
  .object({ ...address, value: JsonObject, created_at: Timestamp, updated_at: Timestamp })
  .meta({ id: "StoreItem" });
export type Item = z.infer<typeof Item>;

export const ItemSearch = storable(
  z.object({
    namespace_prefix: withDefault(Path, []),
    filter: withDefault(JsonObject, {}).describe(
      "Values to equal, or {$eq, $ne, $gt, $gte, $lt, $lte, $in, $nin}",
    ),
    query: z
      .string()
      .max(500)
      .nullish()
      .describe("Text that the value contains. There is no semantic search"),
    limit: limit(10),
    offset,
  }),
);
export type ItemSearch = z.infer<typeof ItemSearch>;

export const NamespaceSearch = storable(
  z.object({
    prefix: withDefault(Path, []).describe('"*" matches any label'),
    suffix: withDefault(Path, []),
    max_depth: z.number().int().min(1).max(1000).nullish(),
    limit: limit(100),
    offset,
  }),
);
export type NamespaceSearch = z.infer<typeof NamespaceSearch>;
