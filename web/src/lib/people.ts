import { type UseInfiniteQueryResult, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useTranslation } from "react-i18next";
import type { Member } from "../../../src/shared/members.ts";
import { hasLeft, isUnverified, type Teammate, withMarks } from "../../../src/shared/people.ts";
import { api } from "./api.ts";
import { useList } from "./queries.ts";

export const useMembers = (): UseInfiniteQueryResult<Member[]> => useList("/members");

/** The members, and then those who have left. */
export function useTeammates(): Teammate[] | undefined {
  const members = useMembers().data;
  // Under `/members`, so that removing one reads it again.
  const former = useQuery({
    queryKey: ["/members", "former"],
    queryFn: () => api.request("GET", "/members/former"),
  }).data;
  return members && former && [...members, ...former.items];
}

export const markedAddress = (email: string, isVerified: boolean): string =>
  withMarks(email, [!isVerified && t("unverified")]);

/** Gives a function that names a user by id. The first owner has no name until they set one. */
export function usePersonName(): (userId: string | null) => string {
  const { t } = useTranslation();
  const teammates = useTeammates();
  return (userId) => {
    if (!userId) return t("system");
    if (!teammates) return "…";
    const person = teammates.find(({ user_id }) => user_id === userId);
    const shown = person && (person.name ?? person.email ?? (!hasLeft(person) && t(`role_${person.role}`)));
    if (!person || !shown) return t("formerMember", { id: userId.slice(-8) });
    return withMarks(shown, [
      isUnverified(person, shown) && t("unverified"),
      hasLeft(person) && t("hasLeft"),
    ]);
  };
}
