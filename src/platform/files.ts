/** One tenant's part of the bucket. */
export interface TenantFiles {
  head(path: string): Promise<R2Object | null>;
  get(path: string, range?: R2Range): Promise<R2ObjectBody | null>;
  put(path: string, body: string | Blob | ReadableStream, metadata?: Record<string, string>): Promise<void>;
  delete(path: string | string[]): Promise<void>;
  /** Every path that starts with `prefix`, a page at a time. */
  list(prefix: string): AsyncGenerator<string[]>;
}

export function tenantFiles(bucket: R2Bucket, tenantId: string): TenantFiles {
  const keyOf = (path: string): string => `${tenantId}/${path}`;
  return {
    head: (path) => bucket.head(keyOf(path)),
    get: (path, range) => bucket.get(keyOf(path), { range }),
    put: async (path, body, customMetadata) => {
      await bucket.put(keyOf(path), body, { customMetadata });
    },
    delete: (path) => bucket.delete([path].flat().map(keyOf)),
    async *list(prefix) {
      let cursor: string | undefined;
      do {
        const page = await bucket.list({ prefix: keyOf(prefix), cursor });
        yield page.objects.map(({ key }) => key.slice(keyOf("").length));
        cursor = page.truncated ? page.cursor : undefined;
      } while (cursor);
    },
  };
}
