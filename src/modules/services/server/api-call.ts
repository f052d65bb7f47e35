import { z } from "zod";

/** The arguments of `api_request`. */
export const ApiCall = z.object({
  service: z.string().max(100),
  method: z
    .preprocess(
      (method) => (typeof method === "string" ? method.toUpperCase() : method),
      z.enum(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]),
    )
    .default("GET"),
  path: z.string().max(4000).default("/"),
  params: z.record(z.string(), z.unknown()).nullish().describe("The query"),
  body: z.unknown().optional(),
  page_size: z.number().int().min(-1).nullish().describe("-1 fetches every page"),
  confirmed: z.boolean().nullish().describe("Has no effect: a person approves every write"),
});
export type ApiCall = z.infer<typeof ApiCall>;
