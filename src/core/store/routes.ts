import { STORE_ROUTES } from "../../shared/routes/store.ts";
import { implement } from "../http/route.ts";
import { deleteItem, getItem, listNamespaces, putItem, searchItems } from "./items.ts";

export const storeRoutes = implement(STORE_ROUTES, {
  putStoreItem: ({ workspace, body }) => putItem(workspace.db, body, body.value),

  getStoreItem: ({ workspace, query }) => getItem(workspace.db, query),

  deleteStoreItem: ({ workspace, body }) => deleteItem(workspace.db, body),

  searchStoreItems: async ({ workspace, body }) => ({ items: await searchItems(workspace.db, body) }),

  listStoreNamespaces: async ({ workspace, body }) => ({
    namespaces: await listNamespaces(workspace.db, body),
  }),
});
