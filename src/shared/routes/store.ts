import { z } from "zod";
import { defineRoutes } from "../route.ts";
import { Item, ItemAddress, ItemQuery, ItemSearch, NamespaceSearch, NewItem } from "../store.ts";

export const STORE_ROUTES = defineRoutes("Store", {
  putStoreItem: {
    method: "PUT",
    path: "/store/items",
    summary: "Store an item",
    access: "member",
    body: NewItem,
  },
  getStoreItem: {
    method: "GET",
    path: "/store/items",
    summary: "Get an item",
    access: "viewer",
    query: ItemQuery,
    reply: Item,
  },
  deleteStoreItem: {
    method: "DELETE",
    path: "/store/items",
    summary: "Delete an item",
    access: "member",
    body: ItemAddress,
  },
  searchStoreItems: {
    method: "POST",
    path: "/store/items/search",
    summary: "Search items, the last changed first",
    access: "viewer",
    body: ItemSearch,
    reply: z.object({ items: z.array(Item) }),
  },
  listStoreNamespaces: {
    method: "POST",
    path: "/store/namespaces",
    summary: "List namespaces",
    access: "viewer",
    body: NamespaceSearch,
    reply: z.object({ namespaces: z.array(z.array(z.string())) }),
  },
});

declare module "../route.ts" {
  interface RouteGroups {
    store: typeof STORE_ROUTES;
  }
}
