import { implement, type MemberContext } from "../../../../core/http/route.ts";
import { readBytes } from "../../../../core/platform/bytes.ts";
import { onePage } from "../../../../shared/common.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { REGISTRY_ROUTES } from "../../contract/routes.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { searchReference } from "../reference.ts";
import {
  changeService,
  refreshService,
  registerService,
  removeService,
  uploadDescription,
} from "./register.ts";
import { checkService } from "./status.ts";
import { listServices, requireService, serviceView } from "./store.ts";

const named = (c: MemberContext & { params: { name: string } }): Promise<ServiceRow> =>
  requireService(c.workspace, c.params.name);

export const registryRoutes = implement(REGISTRY_ROUTES, {
  listServices: async (c) => onePage((await listServices(c.workspace)).map(serviceView)),

  registerService: (c) => registerService(c, c.body),

  getService: async (c) => serviceView(await named(c)),

  updateService: async (c) => changeService(c, await named(c), c.body),

  deleteService: async (c) => removeService(c, await named(c)),

  refreshService: async (c) => refreshService(c, await named(c)),

  setServiceSpec: async (c) =>
    uploadDescription(c, await named(c), await readBytes(c.request, SERVICE_LIMITS.descriptionJsonBytes)),

  getServiceStatus: async (c) => checkService(c.workspace, await named(c)),

  searchServiceReference: async (c) => {
    const markdown = await searchReference(c.workspace, await named(c), {
      query: c.query.q,
      page: c.query.page,
    });
    return new Response(markdown, {
      headers: { "content-type": "text/markdown; charset=utf-8", "x-content-type-options": "nosniff" },
    });
  },
});
