import type { Integration } from "../../integration.ts";

export const kubernetes: Integration = {
  recognisedBy: /^(kubernetes|k8s)/i,
};
