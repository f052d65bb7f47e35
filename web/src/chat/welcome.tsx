import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { isAdmin, useCanWrite, useMe } from "../lib/me.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Remedy } from "../ui/errors.tsx";
import { Logo } from "../ui/logo.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { Slot } from "../ui/slot.tsx";
import { sendMessage } from "./run-actions.ts";

const MODEL_SETTINGS = `SIGNALBOX_MODEL_PROVIDER=openai  # qwen, anthropic, openrouter
SIGNALBOX_MODEL=model-name
SIGNALBOX_MODEL_KEY=your-key`;

interface Example {
  title: string;
  /** What is sent when the team has a model. */
  question: string;
  /** What is sent when it has none. */
  command: string;
}

/** Messages to start a chat with. A module draws them in the `welcome` slot. */
export function Examples({ examples }: { examples: Example[] }): ReactNode {
  const { model } = useMe();
  const canWrite = useCanWrite();
  return (
    <div className="grid grid-cols-1 gap-2 sm:grid-cols-2">
      {examples.map(({ title, question, command }) => (
        <button
          key={title}
          type="button"
          disabled={!canWrite}
          onClick={() => sendMessage(model ? question : command)}
          className="rounded-xl border bg-raised px-4 py-3 text-left enabled:hover:bg-wash"
        >
          <span className="block font-medium">{title}</span>
          <span className={model ? "block text-muted" : "mt-0.5 block truncate font-mono text-muted text-xs"}>
            {model ? question : command}
          </span>
        </button>
      ))}
    </div>
  );
}

export function Welcome(): ReactNode {
  const { t } = useTranslation("welcome");
  const me = useMe();
  const { model, email } = me;
  return (
    <ScrollArea className="flex flex-1 flex-col">
      <div className="m-auto flex w-full max-w-3xl flex-col gap-6 px-4 py-8">
        <div className="grid justify-items-center gap-2 text-center">
          <Logo size={40} />
          <h2 className="mt-2 font-semibold text-2xl tracking-tight">
            {t(model ? "title" : "noModelTitle")}
          </h2>
          <p className="max-w-lg text-[15px] text-muted">{t(model ? "text" : "noModelText")}</p>
          {!model &&
            (isAdmin(me) ? (
              <div className="mt-2">
                <Remedy kind="model_not_configured" />
              </div>
            ) : (
              <p className="text-muted">{t("askAdmin")}</p>
            ))}
        </div>
        <Slot name="welcome" props={{}} />
        {!model && isAdmin(me) && (
          <Disclosure summary={t("runTheServer")} summaryClassName="mx-auto text-muted">
            <p className="my-2 text-muted">{t("addModelText")}</p>
            <CodeBlock code={MODEL_SETTINGS} title=".env" />
          </Disclosure>
        )}
        {email === null && (
          <Link
            href="/settings/account"
            className="mx-auto flex items-center gap-2 rounded text-accent hover:underline"
          >
            <KeyRound />
            {t("setPassword")}
          </Link>
        )}
      </div>
    </ScrollArea>
  );
}
