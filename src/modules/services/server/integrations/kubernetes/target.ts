// Reads a path as the API server does, so that a pod named "exec" is told from the subresource.

import { attempt } from "es-toolkit";

const RESOURCES = /\/(?:api|apis\/[^/]+)\/v\d[^/]*\/(.+)/s;

/** A namespace's own subresources. Any other word there is a resource inside the namespace. */
const OF_A_NAMESPACE = ["status", "finalize"];

export interface Target {
  /** The older spelling of a watch or a proxy, in front of the resource. */
  verb?: string;
  resource?: string;
  name?: string;
  subresource?: string;
}

/** The server decodes a path before it splits it, and a proxy in front may decode and tidy it once more. */
function tidied(path: string): string {
  const decode = (text: string): string =>
    text.replace(/%[\da-f]{2}/gi, (code) => attempt(() => decodeURIComponent(code))[1] ?? code);
  const segments = decode(decode(path)).toLowerCase().split("/");
  return `/${segments
    .map((each) => each.replace(/;.*/s, "").trim())
    .filter((each) => each && each !== ".")
    .join("/")}`;
}

/** `path` starts where the cluster is mounted. The whole URL is for a service that was registered below that. */
export function targetOf({ url, path }: { url: URL; path: string }): Target {
  const found = RESOURCES.exec(tidied(path)) ?? RESOURCES.exec(tidied(url.pathname));
  const parts = found?.[1]?.split("/") ?? [];
  const verb = parts[0] === "watch" || parts[0] === "proxy" ? parts.shift() : undefined;
  const isInNamespace =
    parts[0] === "namespaces" && parts[2] !== undefined && !OF_A_NAMESPACE.includes(parts[2]);
  const [resource, name, subresource] = parts.slice(isInNamespace ? 2 : 0);
  return { verb, resource, name, subresource };
}

export const isList = ({ resource, name }: Target): boolean => resource !== undefined && name === undefined;

export const isLog = ({ resource, subresource }: Target): boolean =>
  resource === "pods" && subresource === "log";
