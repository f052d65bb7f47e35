import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { InvitationPreview } from "../../../src/api/members.ts";
import { api, hasStatus } from "../lib/api.ts";
import { BASE_PATH, useLinkToken } from "../lib/navigation.ts";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Loading } from "../ui/states.tsx";
import {
  accountOf,
  EmailField,
  MIN_PASSWORD_CHARS,
  NameField,
  NewPasswordField,
  SingleSignOn,
} from "./account-fields.tsx";
import { Entrance, EntranceForm, OtherPage } from "./entrance.tsx";
import { meQuery } from "./me.ts";

async function accept(path: string, body: object): Promise<void> {
  await api.json("POST", path, { body });
  // This takes the token out of the history, and leaves nothing of another team in memory.
  location.replace(`${BASE_PATH}/`);
}

function JoinForm({ token, invitation }: { token: string; invitation: InvitationPreview }): ReactNode {
  const { t } = useTranslation("account");
  const { data: me, isPending } = useQuery(meQuery);
  const [isSomeoneElse, setSomeoneElse] = useState(false);
  if (isPending) return <Loading />;

  const isProven = me?.signed_in_by === "password" || me?.signed_in_by === "sso";
  if (isProven && !isSomeoneElse && (invitation.email ?? me.email) === me.email) {
    return (
      <EntranceForm
        key="signed-in"
        submitLabel={t("join")}
        onSubmit={() => accept("/me/tenants", { token })}
        others={<Button onClick={() => setSomeoneElse(true)}>{t("otherAccount")}</Button>}
      >
        <p className="wrap-anywhere text-center">{t("signedInAs", { email: me.email })}</p>
      </EntranceForm>
    );
  }
  return (
    <EntranceForm
      submitLabel={t("join")}
      onSubmit={(fields) => accept("/auth/join", { ...accountOf(fields), token })}
      others={<SingleSignOn invitation={token} />}
    >
      <NameField autoFocus />
      <EmailField defaultValue={invitation.email ?? ""} readOnly={invitation.email !== null} />
      <NewPasswordField hint={t("joinPasswordHint", { min: MIN_PASSWORD_CHARS })} />
    </EntranceForm>
  );
}

export default function JoinPage(): ReactNode {
  const { t } = useTranslation("account");
  const token = useLinkToken();
  const preview = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => api.json<InvitationPreview>("POST", "/auth/invitation", { body: { token } }),
    refetchOnWindowFocus: false,
  });
  const { data, error } = preview;
  if (hasStatus(error, 404) || hasStatus(error, 422)) {
    return (
      <Entrance title={t("deadInvitation")} text={t("deadInvitationText")}>
        <OtherPage href="/sign-in">{t("signIn")}</OtherPage>
      </Entrance>
    );
  }
  return (
    <Entrance
      title={data ? t("joinTitle", { team: data.tenant_name }) : t("join")}
      text={data && t("joinText", { role: t(`role_${data.role}`) })}
    >
      <Loaded query={preview}>{(invitation) => <JoinForm token={token} invitation={invitation} />}</Loaded>
    </Entrance>
  );
}
