import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "../src/shared/client.ts";
import type { Figure, Server } from "./figure.ts";

/** Times the largest API description in `CORPUS_DIR`, which is not in the repository. */
export async function benchDescriptions({ url, ownerKey }: Server): Promise<Figure[]> {
  const folder = process.env.CORPUS_DIR && join(process.env.CORPUS_DIR, "openapi");
  if (!folder) return [];
  const [largest] = readdirSync(folder)
    .map((name) => new Blob([readFileSync(join(folder, name))]))
    .sort((a, b) => b.size - a.size);
  if (!largest) return [];
  const client = createClient(url, ownerKey);
  await client.request("POST", "/services", { body: { name: "bench", url: `${url}/nothing` } });
  const startedAt = performance.now();
  const { operations } = await client.request("PUT", "/services/{name}/spec", {
    params: { name: "bench" },
    body: largest,
  });
  return [
    {
      name: `Register a description of ${operations} operations`,
      value: performance.now() - startedAt,
      unit: "ms",
      target: 5000,
    },
  ];
}
