/** One tenant's part of the bucket. */
export interface TenantFiles {
  head(path: string): Promise<R2Object | null>;
  get(path: string, range?: R2Range): Promise<R2ObjectBody | null>;
  put(path: string, body: string | ReadableStream, metadata?: Record<string, string>): Promise<void>;
  delete(path: string): Promise<void>;
}

export function tenantFiles(bucket: R2Bucket, tenantId: string): TenantFiles {
  const keyOf = (path: string): string => `${tenantId}/${path}`;
  return {
    head: (path) => bucket.head(keyOf(path)),
    get: (path, range) => bucket.get(keyOf(path), { range }),
    put: async (path, body, customMetadata) => {
      await bucket.put(keyOf(path), body, { customMetadata });
    },
    delete: (path) => bucket.delete(keyOf(path)),
  };
}
