import { z } from "zod";
import { Timestamp } from "../../../shared/common.ts";
import { ConnectorState } from "../../../shared/connectors.ts";

export const ConnectorName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, "Expected up to 63 letters, digits, _ and -");

export const NewConnector = z.object({
  name: ConnectorName.refine((name) => name !== "none", '"none" stands for no connector'),
});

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
