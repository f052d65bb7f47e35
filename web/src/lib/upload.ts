import { t } from "i18next";
import { RequestError } from "../../../src/shared/client.ts";
import type { OptionsArgument, Path, Reply } from "../../../src/shared/client-types.ts";
import { formatBytes, LIMITS } from "../../../src/shared/limits.ts";
import { apiUrl, pageHeaders } from "./api.ts";
import { parseObject } from "./json.ts";

interface Sending {
  /** From 0 to 1. */
  onProgress(share: number): void;
  signal?: AbortSignal;
}

/** Posts a file as the raw body. It uses XMLHttpRequest, since `fetch` does not report an upload's progress. */
export function postFile<P extends Path<"POST">>(
  path: P,
  { onProgress, signal }: Sending,
  ...given: OptionsArgument<"POST", P> & [{ body: Blob }]
): Promise<Reply<"POST", P>> {
  const file: Blob = given[0].body;
  if (file.size > LIMITS.fileBytes)
    return Promise.reject(new Error(t("tooLarge", { limit: formatBytes(LIMITS.fileBytes) })));
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", apiUrl<"POST", P>("POST", path, ...given));
    for (const [name, value] of Object.entries(pageHeaders)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
    request.onloadend = () => {
      const reply = parseObject(request.responseText);
      if (request.status < 300 && reply) resolve(JSON.parse(request.responseText));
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
  /** Cancels the upload, or deletes the file if it has arrived. Absent after a reload, when the file stays on the Data page. */
  discard?(): void;
}
