import type { Preset } from "../../contract/services.ts";
import type { Integration } from "../integration.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { alertmanager } from "./alertmanager/index.ts";
import { gitea } from "./gitea/index.ts";
import { github } from "./github/index.ts";
import { influxdb } from "./influxdb/index.ts";
import { kubernetes } from "./kubernetes/index.ts";
import { mysql } from "./mysql/index.ts";
import { netbox } from "./netbox/index.ts";
import { postgres } from "./postgres/index.ts";
import { prometheus } from "./prometheus/index.ts";

/** The first whose `recognisedBy` matches wins, so `prometheus-alertmanager` is an Alertmanager, and `k8s-netbox` a NetBox. */
export const INTEGRATIONS: Record<Preset, Integration> = {
  netbox,
  gitea,
  influxdb,
  alertmanager,
  prometheus,
  kubernetes,
  github,
  postgres,
  mysql,
};

export const PRESETS = Object.keys(INTEGRATIONS) as Preset[];

export const recognise = (text: string, except?: Preset): Preset | undefined =>
  PRESETS.find((preset) => preset !== except && INTEGRATIONS[preset].recognisedBy?.test(text));

export const recogniseHost = (url: string): Preset | undefined =>
  PRESETS.find((preset) => INTEGRATIONS[preset].host === new URL(url).hostname);

export const integrationOf = ({ preset }: Pick<ServiceRow, "preset">): Integration | undefined =>
  preset ? INTEGRATIONS[preset] : undefined;
