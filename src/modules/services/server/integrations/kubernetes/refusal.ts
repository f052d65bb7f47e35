import type { ServiceRequest } from "../../http.ts";
import { targetOf } from "./target.ts";

/** Each runs a command or opens a connection inside the cluster, where nothing can be shown as a diff. */
const TUNNELS = ["exec", "attach", "portforward", "proxy"];

export const REFUSED_PATHS: RegExp = new RegExp(`/v\\d\\w*/watch/|\\{name\\}/(${TUNNELS.join("|")})(/|$)`);

/** The server takes any value but these two for true, even an empty one. */
const isOn = ({ search }: URL, flag: string): boolean =>
  [...new URLSearchParams(search.replaceAll(";", "&"))].some(
    ([name, value]) => name.toLowerCase() === flag && !/^(false|0)$/i.test(value),
  );

export function refusal({ url }: ServiceRequest, path: string): string | undefined {
  const { verb, subresource } = targetOf({ url, path });
  const tunnel = TUNNELS.find((name) => name === verb || name === subresource);
  if (tunnel)
    return `Signalbox sends no ${tunnel} request to Kubernetes, since it could do anything inside the cluster. Read the object, its events or its log instead.`;
  if (verb === "watch" || isOn(url, "watch"))
    return "Signalbox does not watch Kubernetes, since a watch never ends. List the objects without watch.";
  if (isOn(url, "follow"))
    return "Signalbox does not follow a log, since that never ends. Leave out follow, and use tailLines or sinceSeconds.";
  return undefined;
}
