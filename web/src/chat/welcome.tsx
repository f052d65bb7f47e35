import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useCanWrite, useMe } from "../account/me.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { Logo } from "../ui/logo.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { sendMessage } from "./run-actions.ts";

const MODEL_SETTINGS = `SIGNALBOX_MODEL_PROVIDER=openai  # qwen, anthropic, openrouter
SIGNALBOX_MODEL=model-name
SIGNALBOX_MODEL_KEY=your-key`;

/** Each idea is a question for a model, and a command that needs none. */
const IDEAS = [
  ["tables", "/tool list_tables"],
  ["devices", "/sql SELECT * FROM netops.devices"],
  ["links", "/sql SELECT * FROM netops.topology_links"],
  ["sales", "/sql SELECT region, sum(revenue) AS revenue FROM sample.sales GROUP BY region"],
] as const;

export function Welcome(): ReactNode {
  const { t } = useTranslation("welcome");
  const { model, email } = useMe();
  const canWrite = useCanWrite();
  return (
    <ScrollArea className="flex flex-1 flex-col">
      <div className="m-auto flex w-full max-w-3xl flex-col gap-6 px-4 py-8">
        <div className="grid justify-items-center gap-2 text-center">
          <Logo size={40} />
          <h2 className="mt-2 font-semibold text-2xl tracking-tight">
            {t(model ? "title" : "noModelTitle")}
          </h2>
          <p className="max-w-lg text-[15px] text-muted">{t(model ? "text" : "noModelText")}</p>
        </div>
        <div className="grid grid-cols-1 gap-2 sm:grid-cols-2">
          {IDEAS.map(([idea, command]) => {
            const message = model ? t(`question_${idea}`) : command;
            return (
              <button
                key={idea}
                type="button"
                disabled={!canWrite}
                onClick={() => sendMessage(message)}
                className="rounded-xl border bg-raised px-4 py-3 text-left enabled:hover:bg-wash"
              >
                <span className="block font-medium">{t(`idea_${idea}`)}</span>
                <span
                  className={
                    model ? "block text-muted" : "mt-0.5 block truncate font-mono text-muted text-xs"
                  }
                >
                  {message}
                </span>
              </button>
            );
          })}
        </div>
        {!model && (
          <section className="flex flex-col gap-2">
            <h3 className="font-semibold">{t("addModel")}</h3>
            <p className="text-muted">{t("addModelText")}</p>
            <CodeBlock code={MODEL_SETTINGS} title=".env" />
          </section>
        )}
        {email === null && (
          <Link
            href="/account"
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
