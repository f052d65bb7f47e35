import { t } from "i18next";
import { RequestError } from "../../../src/shared/client.ts";
import { formatBytes, LIMITS } from "../../../src/shared/limits.ts";
import { pageHeaders } from "./api.ts";
import { parseObject } from "./json.ts";

interface PostOptions {
  query: Record<string, string>;
  /** From 0 to 1. */
  onProgress(share: number): void;
  signal?: AbortSignal;
}

/** Posts a file as the raw body. `fetch` cannot tell how much of one has gone. */
export function postFile<T>(
  path: string,
  file: File,
  { query, onProgress, signal }: PostOptions,
): Promise<T> {
  if (file.size > LIMITS.fileBytes)
    return Promise.reject(new Error(t("tooLarge", { limit: formatBytes(LIMITS.fileBytes) })));
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `${path}?${new URLSearchParams(query)}`);
    for (const [name, value] of Object.entries(pageHeaders)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
    request.onloadend = () => {
      const reply = parseObject(request.responseText);
      if (request.status < 300 && reply) resolve(reply as T);
      else reject(new RequestError(request.status, reply ?? {}));
    };
    signal?.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

/** A file on its way to the server, or there and not yet used. */
export interface Upload {
  key: string;
  name: string;
  progress: number;
  fileId?: string;
  error?: unknown;
  /** Stops it, or deletes it if it has arrived. One from before a reload stays on the Data page. */
  discard?(): void;
}
