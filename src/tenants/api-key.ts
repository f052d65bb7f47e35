import { randomSecret } from "../platform/secrets.ts";

// A key names its tenant, so checking one takes a hop to that tenant's object and none to Postgres.
const KEY_SHAPE = /^sbx_([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})_[0-9a-f]{48}$/;

export const newApiKey = (tenantId: string): string =>
  `sbx_${tenantId.replaceAll("-", "")}_${randomSecret()}`;

export const tenantIdOfKey = (key: string): string | undefined => KEY_SHAPE.exec(key)?.slice(1).join("-");
