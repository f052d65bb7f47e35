import { eq, type SQL } from "drizzle-orm";
import { Hono } from "hono";
import { z } from "zod";
import type { TenantDatabase } from "../../../core/platform/database.ts";
import type { Outbound } from "../../../core/platform/outbound.ts";
import { describeIssues } from "../../../shared/errors.ts";
import { sampleDevices as devices } from "./postgres-schema.ts";
import { TrafficQuery, TrafficSample, trafficSamples } from "./sample-traffic.ts";

// The sample lab's made-up inventory API. It runs inside this worker, so its requests never reach the network.

/** No host can have a name under `.invalid`. */
export const SAMPLE_URL = "https://sample-inventory.invalid";

const MAX_DEVICES = 200;

const Text = z.string().max(200);

const Device = z.strictObject({
  hostname: Text.min(1),
  ip_address: Text,
  platform: Text,
  os_version: Text,
  site: Text,
  role: z.enum(["router", "switch", "firewall"]),
  status: z.enum(["active", "planned", "offline"]),
});

const content = (schema: z.ZodType) => ({
  content: { "application/json": { schema: z.toJSONSchema(schema, { target: "openapi-3.0" }) } },
});
const Stored = Device.extend({ id: z.number() });
const gives = (schema: z.ZodType) => ({ responses: { 200: { description: "Success", ...content(schema) } } });

export const SAMPLE_DESCRIPTION = {
  openapi: "3.0.3",
  info: { title: "Sample inventory (made-up data)", version: "1" },
  paths: {
    "/devices": {
      get: {
        summary: "List devices",
        parameters: Device.keyof().options.map((name) => ({ name, in: "query", schema: { type: "string" } })),
        ...gives(z.object({ count: z.number(), results: z.array(Stored) })),
      },
      post: {
        summary: "Add a device",
        requestBody: { required: true, ...content(Device) },
        ...gives(Stored),
      },
    },
    "/devices/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
      get: { summary: "Get a device", ...gives(Stored) },
      patch: {
        summary: "Update a device",
        requestBody: { required: true, ...content(Device.partial()) },
        ...gives(Stored),
      },
      delete: { summary: "Delete a device", responses: { 204: { description: "Deleted" } } },
    },
    "/traffic": {
      get: {
        summary: "Each site's traffic over time, in bits a second",
        parameters: Object.entries(TrafficQuery.shape).map(([name, field]) => ({
          name,
          in: "query",
          description: field.description,
          schema: z.toJSONSchema(field, { target: "openapi-3.0" }),
        })),
        ...gives(z.object({ count: z.number(), results: z.array(TrafficSample) })),
      },
    },
  },
};

async function stored(
  db: TenantDatabase,
  which?: SQL,
): Promise<({ id: number } & Record<string, unknown>)[]> {
  const rows = await db.pg.select().from(devices).where(db.own(devices, which)).orderBy(devices.id);
  return rows.map(({ id, fields }) => ({ id, ...fields }));
}

const ONE = "/devices/:id{[0-9]{1,6}}";
const withId = (id: string): SQL => eq(devices.id, Number(id));

const app = new Hono<{ Bindings: TenantDatabase }>()
  .get("/", (c) => c.json(SAMPLE_DESCRIPTION.info))
  .get("/openapi.json", () => Response.json(SAMPLE_DESCRIPTION))
  .get("/devices", async (c) => {
    const filters = Object.entries(c.req.queries()).filter(([field]) => field in Device.shape);
    const results = (await stored(c.env)).filter((device) =>
      filters.every(([field, values]) => values?.includes(String(device[field]))),
    );
    return Response.json({ count: results.length, next: null, results });
  })
  .post("/devices", async (c) => {
    const fields = Device.parse(await c.req.json());
    const all = await stored(c.env);
    if (all.length >= MAX_DEVICES)
      return c.json({ detail: `The sample holds ${MAX_DEVICES} devices at most.` }, 409);
    const id = (all.at(-1)?.id ?? 0) + 1;
    await c.env.pg.insert(devices).values({ tenant_id: c.env.tenantId, id, fields });
    return c.json({ id, ...fields }, 201);
  })
  .on(["GET", "PATCH", "DELETE"], ONE, async (c) => {
    const which = withId(c.req.param("id"));
    const [device] = await stored(c.env, which);
    if (!device) return c.notFound();
    if (c.req.method === "DELETE") {
      await c.env.pg.delete(devices).where(c.env.own(devices, which));
      return c.body(null, 204);
    }
    if (c.req.method !== "PATCH") return Response.json(device);
    const { id, ...fields } = { ...device, ...Device.partial().parse(await c.req.json()) };
    await c.env.pg.update(devices).set({ fields }).where(c.env.own(devices, which));
    return Response.json({ id, ...fields });
  })
  .get("/traffic", (c) => {
    const results = trafficSamples(TrafficQuery.parse(c.req.query()));
    return Response.json({ count: results.length, next: null, results });
  })
  .notFound((c) => c.json({ detail: "Not found." }, 404))
  .onError((error, c) =>
    error instanceof z.ZodError ? c.json({ detail: describeIssues(error) }, 400) : Promise.reject(error),
  );

export const sampleApi =
  (db: TenantDatabase): Outbound =>
  async (url, init) =>
    app.fetch(new Request(url, init), db);
