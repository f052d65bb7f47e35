import { queryOptions } from "@tanstack/react-query";
import { t } from "i18next";
import { createContext, use } from "react";
import { SCOPE_HEADER, scopeOf } from "../../../src/shared/page-scope.ts";
import type { Me, Role } from "../../../src/shared/tenants.ts";
import { browserApi, hasStatus, ME_KEY, pageHeaders, queryClient } from "./api.ts";
import { forgetDrafts, restoreDrafts } from "./drafts.ts";
import { BASE_PATH } from "./navigation.ts";
import { forgetSavedState, restoreSavedState } from "./saved-state.ts";
import { showToast } from "./toasts.ts";

let shownScope: string | undefined;

/** After joining, tells the user their role. It may differ from the invitation's, which can raise a role but never lowers one. */
function sayIfJoined({ tenant, role }: Me): void {
  if (location.search !== "?joined") return;
  history.replaceState(null, "", location.pathname);
  showToast(t("joined", { team: tenant.name, role: t(`role_${role}`) }));
}

/** Readies the page for whoever is signed in, before anything is drawn for them. */
function adopt(me: Me | null): Me | null {
  const scope = me ? scopeOf(me.tenant.id, me.user_id) : undefined;
  if (!scope) {
    forgetSavedState();
    forgetDrafts();
  }
  if (scope === shownScope) return me;
  // Loading afresh is the sure way to leave nothing of the previous user or tenant in memory.
  if (shownScope) location.assign(`${BASE_PATH}/${scope ? "" : "sign-in"}`);
  else if (me && scope) {
    pageHeaders[SCOPE_HEADER] = scope;
    sayIfJoined(me);
    restoreDrafts(scope);
    restoreSavedState(scope);
  }
  shownScope = scope;
  return me;
}

/** Null when nobody is signed in. */
export const meQuery = queryOptions({
  queryKey: ME_KEY,
  queryFn: () =>
    browserApi
      .request("GET", "/me")
      .catch((error: unknown) => (hasStatus(error, 401) ? null : Promise.reject(error)))
      .then(adopt),
});

export function setMe(me: Me | null): void {
  queryClient.setQueryData(ME_KEY, adopt(me));
}

export async function signOut(): Promise<void> {
  await browserApi.request("POST", "/auth/sign-out");
  setMe(null);
}

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe is for pages that need a sign-in");
  return me;
}

/** From least to most allowed. The server's list is not imported, which would bring zod into the page. */
export const ROLES: Role[] = ["viewer", "member", "admin", "owner"];

export const rolesUpTo = (role: Role): Role[] => ROLES.slice(0, ROLES.indexOf(role) + 1);

export const isAdmin = ({ role }: Me): boolean => rolesUpTo(role).includes("admin");

export const useCanWrite = (): boolean => useMe().role !== "viewer";
