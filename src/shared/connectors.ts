import { z } from "zod";
import { Timestamp } from "./common.ts";
import { LIMITS } from "./limits.ts";

export const ConnectorName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, "Expected up to 63 letters, digits, _ and -");

export const NewConnector = z.object({
  name: ConnectorName.refine((name) => name !== "none", '"none" stands for no connector'),
});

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

export const Connector = ConnectorState.extend({
  id: z.string(),
  name: z.string(),
  created_at: Timestamp,
}).meta({ id: "Connector" });
export type Connector = z.infer<typeof Connector>;

export const IssuedConnector = Connector.extend({
  token: z.string().describe("Shown once. It can do nothing but connect"),
}).meta({ id: "IssuedConnector" });
export type IssuedConnector = z.infer<typeof IssuedConnector>;

/** A name can be reused after its connector is revoked, so a reference holds the id too. */
export type ConnectorRef = Pick<Connector, "id" | "name">;
