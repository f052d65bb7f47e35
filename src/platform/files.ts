/** One tenant's part of the bucket. */
export interface TenantFiles {
  get(path: string): Promise<R2ObjectBody | null>;
  put(path: string, body: string | ReadableStream, metadata?: Record<string, string>): Promise<void>;
  delete(path: string): Promise<void>;
}

export function tenantFiles(bucket: R2Bucket, tenantId: string): TenantFiles {
  const keyOf = (path: string): string => `${tenantId}/${path}`;
  return {
    get: (path) => bucket.get(keyOf(path)),
    put: async (path, body, customMetadata) => {
      await bucket.put(keyOf(path), body, { customMetadata });
    },
    delete: (path) => bucket.delete(keyOf(path)),
  };
}
