import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Member } from "../../../src/api/members.ts";
import { useList } from "../lib/queries.ts";

export const useMembers = (): UseInfiniteQueryResult<Member[]> => useList("/members");

/** Gives a function that names a user by id. The first owner has no name until they set one. */
export function usePersonName(): (userId: string | null) => string {
  const { t } = useTranslation(["team", "account"]);
  const members = useMembers().data;
  return (userId) => {
    if (!userId) return t("system");
    if (!members) return "…";
    const member = members.find(({ user_id }) => user_id === userId);
    return member
      ? (member.name ?? member.email ?? t(`account:role_${member.role}`))
      : t("formerMember", { id: userId.slice(0, 4) });
  };
}
