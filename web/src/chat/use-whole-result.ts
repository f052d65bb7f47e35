import { useQuery } from "@tanstack/react-query";
import type { Reply } from "../../../src/shared/client-types.ts";
import type { JsonObject } from "../../../src/shared/common.ts";
import { api } from "../lib/api.ts";
import { parseObject } from "../lib/json.ts";
import { idIn } from "./result-fields.tsx";

async function readWhole(id: string): Promise<JsonObject | null> {
  let text = "";
  for (let cursor: string | null = "0"; cursor !== null; ) {
    const page: Reply<"GET", "/results/{result_id}"> = await api.request("GET", "/results/{result_id}", {
      params: { result_id: id },
      query: { cursor },
    });
    text += page.items.join("");
    cursor = page.next;
  }
  return parseObject(text) ?? null;
}

/** A result that was cut for the model, with the rest from its handle, which holds pieces of JSON text. */
export function useWholeResult(result: JsonObject | undefined, isWanted: boolean): JsonObject | undefined {
  const id = isWanted && result?.truncated ? idIn(result.result_id) : undefined;
  const { data } = useQuery({
    queryKey: ["whole result", id],
    queryFn: () => (id ? readWhole(id) : null),
    enabled: id !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return data ?? result;
}
