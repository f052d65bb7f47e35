import { expect, onTestFinished, test, vi } from "vitest";
import { createClient } from "../../src/shared/client.ts";

test("a typed name stays one segment of its own route, or no request is made", async () => {
  const fetch = vi.spyOn(globalThis, "fetch").mockImplementation(async () => Response.json({}));
  onTestFinished(() => vi.restoreAllMocks());
  const client = createClient("http://signalbox.test");
  const refresh = (name) => client.request("POST", "/services/{name}/refresh", { params: { name } });

  for (const name of ["", ".", "..", undefined])
    await expect(refresh(name)).rejects.toMatchObject({ status: 404, code: "not_found" });
  expect(fetch).not.toHaveBeenCalled();

  for (const name of ["../keys", "%2e%2e", "..\\", "a?b#c", ".\t.", " ", "...", "{name}", "核心"]) {
    await refresh(name);
    const segments = fetch.mock.lastCall[0].pathname.split("/").map(decodeURIComponent);
    expect(segments).toEqual(["", "services", name, "refresh"]);
  }
});
