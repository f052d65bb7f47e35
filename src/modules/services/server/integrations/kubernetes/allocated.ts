import { cloneDeep } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";

/**
 * A dry run gives a Service a made-up address and made-up node ports. This takes out those that `known`, the request and
 * the present object, does not have.
 */
export function withoutAllocated(
  object: JsonObject,
  known: unknown[],
): { object: JsonObject; notes: string[] } {
  if (object.kind !== "Service" || object.apiVersion !== "v1") return { object, notes: [] };
  const words = new Set(
    JSON.stringify(known)
      .match(/[\w.:]*\w/g)
      ?.map((word) => word.replace(/^:/, "")),
  );
  const copy = cloneDeep(object);
  const spec = Object(copy.spec);
  const places: [JsonObject, string][] = [
    ...["clusterIP", "clusterIPs", "healthCheckNodePort"].map((field): [JsonObject, string] => [spec, field]),
    ...(spec.ports ?? []).map((port: JsonObject) => [port, "nodePort"]),
  ];
  const chosen = places.filter(([owner, field]) =>
    [owner[field] ?? []].flat().some((value) => !words.has(String(value))),
  );
  for (const [owner, field] of chosen) delete owner[field];
  const fields = [...new Set(chosen.map(([, field]) => field))];
  return {
    object: copy,
    notes: fields.length > 0 ? [`Kubernetes chooses ${fields.join(", ")} when this is sent.`] : [],
  };
}
