import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ProviderStatus } from "../../../../src/modules/billing/contract/provider.ts";
import type { Provider } from "../../../../src/shared/provider.ts";
import { api } from "../../lib/api.ts";
import { change } from "../../lib/queries.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice, ErrorText } from "../../ui/errors.tsx";
import { Field, SelectField } from "../../ui/fields.tsx";
import { Notice } from "../../ui/notice.tsx";
import { SaveForm } from "../../ui/save-form.tsx";
import { changeProvider, PROVIDER_NAMES } from "./providers.ts";

function draftOf(status: ProviderStatus) {
  const own = status.source === "tenant" ? status : undefined;
  return {
    provider: own?.provider ?? "openai",
    base_url: own?.base_url ?? "",
    api_key: "",
    model: own?.model ?? "",
    context_tokens: String(own?.max_context_tokens ?? ""),
    workspace_id: own?.workspace_id ?? "",
  };
}

export function ProviderForm({ status }: { status: ProviderStatus }): ReactNode {
  const { t } = useTranslation("model");
  const [draft, setDraft] = useState(() => draftOf(status));
  const listId = useId();
  const { provider, base_url, api_key, model } = draft;
  const access = {
    provider,
    base_url: base_url.trim() || undefined,
    api_key: api_key.trim() || undefined,
    workspace_id: draft.workspace_id.trim() || undefined,
  };
  const body = { ...access, model, context_tokens: Number(draft.context_tokens) || undefined };
  const isCustom = provider === "custom";
  // The server sends a saved key only to the address that it was given for.
  const keepsKey = status.has_key && provider === status.provider && [status.base_url, ""].includes(base_url);
  const canConnect = isCustom ? Boolean(access.base_url) : keepsKey || Boolean(access.api_key);

  const models = useMutation({
    mutationFn: () => api.request("POST", "/provider/models", { body: access }),
  });
  const test = useMutation({ mutationFn: () => api.request("POST", "/provider/test", { body }) });
  const failure = models.error ?? test.error;

  function edit(changes: Partial<typeof draft>): void {
    setDraft({ ...draft, ...changes });
    test.reset();
    if (!("model" in changes || "context_tokens" in changes)) models.reset();
  }

  const bind = (name: keyof typeof draft): ComponentProps<"input"> => ({
    name,
    value: draft[name],
    onChange: ({ target }) => edit({ [name]: target.value }),
    autoComplete: "off",
    spellCheck: false,
  });

  return (
    <SaveForm
      onSave={() => changeProvider(change("PUT", "/provider", { body }))}
      editing={{ path: "/provider", saved: draftOf(status) }}
      onReset={() => setDraft(draftOf(status))}
      actions={
        <Button disabled={!canConnect || !model.trim()} busy={test.isPending} onClick={() => test.mutate()}>
          {t("test")}
        </Button>
      }
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField
          label={t("provider")}
          name="provider"
          value={provider}
          // What was typed for one provider must not be sent to another.
          onChange={({ target }) =>
            edit({
              provider: target.value as Provider,
              base_url: "",
              api_key: "",
              model: "",
              workspace_id: "",
            })
          }
          options={Object.entries({ ...PROVIDER_NAMES, custom: t("custom") }).map(([value, label]) => ({
            value,
            label,
          }))}
        />
        <Field
          label={t("baseUrl")}
          accepts={t("accepts_baseUrl", { ns: "errors" })}
          hint={t(isCustom ? "customUrlHint" : "baseUrlHint")}
          type="url"
          required={isCustom}
          {...bind("base_url")}
        />
      </div>
      <Field
        label={t("key")}
        accepts={t("accepts_secret", { ns: "errors" })}
        hint={t(keepsKey ? "keepKeyHint" : "keyHint")}
        type="password"
        placeholder={keepsKey ? "••••••••••••" : undefined}
        required={!isCustom && !keepsKey}
        {...bind("api_key")}
        autoComplete="new-password"
      />
      {provider === "anthropic" && (
        <Field
          label={t("workspace")}
          accepts={t("workspaceAccepts")}
          hint={t("workspaceHint")}
          {...bind("workspace_id")}
        />
      )}
      <div className="grid grid-cols-[1fr_auto] items-start gap-2">
        <Field
          label={t("modelName")}
          hint={models.data ? t("modelsFound", { count: models.data.items.length }) : t("modelHint")}
          list={listId}
          maxLength={200}
          required
          {...bind("model")}
        />
        <Button
          className="mt-7"
          disabled={!canConnect}
          busy={models.isPending}
          onClick={() => models.mutate()}
        >
          {t("listModels")}
        </Button>
        <datalist id={listId}>
          {models.data?.items.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </div>
      <Field
        label={t("context")}
        hint={t("contextHint")}
        type="number"
        min={2000}
        {...bind("context_tokens")}
      />
      {failure && <ErrorNotice error={failure} />}
      {test.data && (
        <Notice isError={!test.data.ok}>
          {test.data.ok ? (
            t("testPassed", { model, ms: test.data.duration_ms })
          ) : (
            <ErrorText text={t("testFailed")} detail={test.data.message} isDetailNeeded />
          )}
        </Notice>
      )}
      {test.data?.warning && (
        <Notice isError>
          <ErrorText text={t("smallContext")} detail={test.data.warning} isDetailNeeded />
        </Notice>
      )}
    </SaveForm>
  );
}
