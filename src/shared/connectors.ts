import { z } from "zod";
import { Timestamp } from "./common.ts";
import { LIMITS } from "./limits.ts";

/** What a running connector reports about itself. It is for display only: the connector enforces its own lists. */
export const ConnectorOffer = z.object({
  host: z.string().max(255),
  version: z.string().max(50),
  allow: z.array(z.string().max(1000)).max(LIMITS.connectorAddresses),
  devices: z.array(z.string().max(100)).max(LIMITS.connectorDevices).describe("Where it runs show commands"),
});
export type ConnectorOffer = z.infer<typeof ConnectorOffer>;

export const ConnectorState = z.object({
  online: z.boolean(),
  last_seen: Timestamp.nullable(),
  offer: ConnectorOffer.nullable().describe("As of its last connection"),
});
export type ConnectorState = z.infer<typeof ConnectorState>;

/** A name can be reused after its connector is revoked, so a reference holds the id too. */
export type ConnectorRef = { id: string; name: string };
