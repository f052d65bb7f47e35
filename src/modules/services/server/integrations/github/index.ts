import type { Integration } from "../../integration.ts";

export const github: Integration = {
  recognisedBy: /^github/i,
};
