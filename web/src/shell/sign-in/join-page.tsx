import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, hasStatus } from "../../lib/api.ts";
import { meQuery } from "../../lib/me.ts";
import { BASE_PATH, useLinkToken } from "../../lib/navigation.ts";
import { Button } from "../../ui/button.tsx";
import { Segments } from "../../ui/fields.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Loading } from "../../ui/states.tsx";
import {
  accountOf,
  EmailField,
  NameField,
  NewPasswordField,
  PasswordField,
  SingleSignOn,
} from "./account-fields.tsx";
import { OtherPage, SignInForm, SignInLayout } from "./layout.tsx";

const ACCOUNTS = ["new", "existing"] as const;

async function accept(request: Promise<unknown>): Promise<void> {
  await request;
  // This takes the token out of the history, and leaves nothing of another team in memory.
  location.replace(`${BASE_PATH}/?joined`);
}

function JoinForm({ token }: { token: string }): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  const { data: me, isPending } = useQuery(meQuery);
  const [isSomeoneElse, setSomeoneElse] = useState(false);
  const [account, setAccount] = useState<(typeof ACCOUNTS)[number]>("new");
  const has_account = account === "existing";
  if (isPending) return <Loading />;

  const isProven = me?.signed_in_by === "password" || me?.signed_in_by === "sso";
  if (isProven && !isSomeoneElse) {
    return (
      <SignInForm
        key="signed-in"
        submitLabel={t("join")}
        onSubmit={() => accept(api.request("POST", "/me/tenants", { body: { token } }))}
        others={<Button onClick={() => setSomeoneElse(true)}>{t("otherAccount")}</Button>}
      >
        <p className="wrap-anywhere text-center">{t("signedInAs", { email: me.email })}</p>
      </SignInForm>
    );
  }
  return (
    <SignInForm
      submitLabel={t("join")}
      onSubmit={(fields) =>
        accept(api.request("POST", "/auth/join", { body: { ...accountOf(fields), token, has_account } }))
      }
      others={<SingleSignOn invitation={token} />}
    >
      <div className="justify-self-center">
        <Segments<typeof account>
          label={t("account")}
          value={account}
          options={ACCOUNTS.map((value) => ({ value, label: t(`account_${value}`) }))}
          onChange={setAccount}
        />
      </div>
      {!has_account && <NameField autoFocus />}
      <EmailField />
      {has_account ? <PasswordField /> : <NewPasswordField />}
    </SignInForm>
  );
}

export default function JoinPage(): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  const token = useLinkToken();
  const preview = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => api.request("POST", "/auth/invitation", { body: { token } }),
    refetchOnWindowFocus: false,
  });
  const { data, error } = preview;
  if (hasStatus(error, 404) || hasStatus(error, 422)) {
    return (
      <SignInLayout title={t("deadInvitation")} text={t("deadInvitationText")}>
        <OtherPage href="/sign-in">{t("signIn")}</OtherPage>
      </SignInLayout>
    );
  }
  return (
    <SignInLayout
      title={data ? t("joinTitle", { team: data.tenant_name }) : t("join")}
      text={
        data &&
        t(data.for_one_address ? "joinOneAddressText" : "joinText", { role: t(`common:role_${data.role}`) })
      }
    >
      <Loaded query={preview}>{() => <JoinForm token={token} />}</Loaded>
    </SignInLayout>
  );
}
