import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../lib/api.ts";
import { goTo } from "../lib/navigation.ts";
import { showToast } from "../lib/toasts.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { Page } from "../ui/page.tsx";
import { Loading } from "../ui/states.tsx";

const leave = (): void => goTo("/settings/mcp", { replace: true });

/** Where an authorization server sends the browser back to. */
export default function CallbackPage(): ReactNode {
  const { t } = useTranslation("mcp");
  const { mutate, error } = useMutation({
    mutationFn() {
      const answer = Object.fromEntries(new URLSearchParams(location.search));
      return api.request("POST", "/mcp-sign-ins", { body: { state: "", ...answer } });
    },
    onSuccess({ name }) {
      showToast(t("signedInTo", { name }));
      leave();
    },
  });
  // The answer works only once, and React may run an effect twice.
  const wasSent = useRef(false);
  useEffect(() => {
    if (!wasSent.current) mutate();
    wasSent.current = true;
  }, [mutate]);
  return (
    <Page title="MCP">
      {error ? (
        <ErrorNotice error={error} action={<Button onClick={leave}>{t("backToServers")}</Button>} />
      ) : (
        <Loading />
      )}
    </Page>
  );
}
