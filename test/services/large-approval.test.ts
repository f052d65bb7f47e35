import { expect, test } from "vitest";
import { script } from "../support/scripted-model.ts";
import { propose, startService, tenantWith } from "../support/service.ts";

test("writes too large to wait in one row are refused, and the thread goes on", async () => {
  const wide = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`${i}`.padStart(400, "f"), i]));
  const service = await startService(({ path }) => (path.startsWith("/things/") ? wide : undefined));
  const tenant = await tenantWith(service);
  const deleting = (length) =>
    script({
      calls: Array.from({ length }, (_, i) => [
        "api_request",
        { service: "svc", method: "DELETE", path: `/things/${i}` },
      ]),
    });

  const { thread, __error__ } = await tenant.turn(deleting(32));
  expect(__error__).toMatchObject({ error: "too_large", message: expect.stringContaining("fewer at once") });
  expect((await propose(tenant, deleting(2), { thread })).actions).toHaveLength(2);
  expect(service.writes()).toEqual([]);
});
