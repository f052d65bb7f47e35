import { z } from "zod";
import { Item, ItemAddress, ItemQuery, ItemSearch, NamespaceSearch, NewItem } from "../../shared/store.ts";
import { route } from "../http/route.ts";
import type { Feature } from "../module.ts";
import { deleteItem, getItem, listNamespaces, putItem, searchItems } from "./items.ts";
import { storeItems } from "./postgres-schema.ts";

const path = "/store/items";

const routes = [
  route(
    { method: "put", path, summary: "Store an item", access: "member", body: NewItem },
    ({ workspace, body }) => putItem(workspace.db, body, body.value),
  ),
  route(
    { method: "get", path, summary: "Get an item", access: "viewer", query: ItemQuery, reply: Item },
    ({ workspace, query }) => getItem(workspace.db, query),
  ),
  route(
    { method: "delete", path, summary: "Delete an item", access: "member", body: ItemAddress },
    ({ workspace, body }) => deleteItem(workspace.db, body),
  ),
  route(
    {
      method: "post",
      path: `${path}/search`,
      summary: "Search items, the last changed first",
      access: "viewer",
      body: ItemSearch,
      reply: z.object({ items: z.array(Item) }),
    },
    async ({ workspace, body }) => ({ items: await searchItems(workspace.db, body) }),
  ),
  route(
    {
      method: "post",
      path: "/store/namespaces",
      summary: "List namespaces",
      access: "viewer",
      body: NamespaceSearch,
      reply: z.object({ namespaces: z.array(z.array(z.string())) }),
    },
    async ({ workspace, body }) => ({ namespaces: await listNamespaces(workspace.db, body) }),
  ),
];

/** The LangGraph store: JSON documents that a whole tenant shares. */
export const store: Feature = {
  name: "Store",
  routes,
  tables: [{ table: storeItems, key: [storeItems.namespace, storeItems.key] }],
};
