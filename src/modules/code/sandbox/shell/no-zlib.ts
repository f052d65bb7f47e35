// Stands in for node:zlib, which just-bash imports, so that its isolate needs none of Node's modules.

function unavailable(): never {
  throw new Error('not available in the shell; use language "python", which has gzip');
}

export { unavailable as gunzipSync, unavailable as gzipSync };
export const constants = {};
