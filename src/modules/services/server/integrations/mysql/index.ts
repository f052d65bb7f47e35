import type { Integration } from "../../integration.ts";

export const mysql: Integration = {
  recognisedBy: /^mysql:/i,
};
