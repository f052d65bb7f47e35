import type { Integration } from "../../integration.ts";

export const postgres: Integration = {
  recognisedBy: /^postgres(ql)?:/i,
};
