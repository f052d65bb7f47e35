import { expect, test } from "vitest";
import { hidingSecrets } from "../../../src/core/platform/hide-secrets.ts";
import { seal, unseal } from "../../../src/core/platform/sealing.ts";

test("a sealed secret opens only for its tenant", async () => {
  const settings = { SIGNALBOX_MASTER_SECRET: "master" };
  const sealed = await seal(settings, "tenant-a", "秘密");
  expect(await unseal(settings, "tenant-a", sealed)).toBe("秘密");
  await expect(unseal(settings, "tenant-b", sealed)).rejects.toThrow(/cannot be opened/);
  expect(await seal(settings, "tenant-a", "秘密")).not.toBe(sealed);
});

test("a secret is hidden wherever a reply's chunks break", async () => {
  const bytes = new TextEncoder().encode('好 ab/ab/secret and "ab\\/ab\\/secret" ab/ab');
  for (let at = 0; at <= bytes.length; at++) {
    const body = ReadableStream.from([bytes.slice(0, at), bytes.slice(at)]);
    expect(await hidingSecrets(new Response(body), ["ab/ab/secret"]).text()).toBe(
      '好 [redacted] and "[redacted]" ab/ab',
    );
  }
});
