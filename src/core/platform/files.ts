import { contains } from "./json.ts";

/** A file or a handle. */
export interface Item {
  id: string;
  ownerId: string;
  /** The thread whose run made it. */
  threadId: string | null;
}

/** One tenant's part of the bucket. */
export interface TenantFiles {
  head(path: string): Promise<R2Object | null>;
  get(path: string, range?: R2Range): Promise<R2ObjectBody | null>;
  put(path: string, body: string | Blob | ReadableStream, metadata?: Record<string, string>): Promise<void>;
  delete(path: string | string[]): Promise<void>;
  /** Every path that starts with `prefix`, a page at a time. */
  list(prefix: string): AsyncGenerator<string[]>;
  /** The same from the path `after` on, of the objects whose metadata has these values. */
  find(prefix: string, after: string, metadata: Record<string, string>): AsyncGenerator<string[]>;
}

export function tenantFiles(bucket: R2Bucket, tenantId: string, beforeSaving?: () => void): TenantFiles {
  const keyOf = (path: string): string => `${tenantId}/${path}`;
  async function* pages({ startAfter, ...options }: R2ListOptions, metadata = {}): AsyncGenerator<string[]> {
    let cursor: string | undefined;
    do {
      const page = await bucket.list({ ...options, ...(cursor ? { cursor } : { startAfter }) });
      yield page.objects
        .filter(({ customMetadata = {} }) => contains(customMetadata, metadata))
        .map(({ key }) => key.slice(keyOf("").length));
      cursor = page.truncated ? page.cursor : undefined;
    } while (cursor);
  }
  return {
    head: (path) => bucket.head(keyOf(path)),
    get: (path, range) => bucket.get(keyOf(path), { range }),
    put: async (path, body, customMetadata) => {
      beforeSaving?.();
      await bucket.put(keyOf(path), body, { customMetadata });
    },
    delete: (path) => bucket.delete([path].flat().map(keyOf)),
    list: (prefix) => pages({ prefix: keyOf(prefix) }),
    find: (prefix, after, metadata) =>
      pages({ prefix: keyOf(prefix), startAfter: keyOf(after), include: ["customMetadata"] }, metadata),
  };
}
