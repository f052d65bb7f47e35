import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { TEXT_LINK } from "../ui/button.tsx";

const SHORT_COMMAND_CHARS = 400;

/** A long slash command is mostly JSON, and would push its result out of view, so it starts folded. */
export function QuestionText({ text }: { text: string }): ReactNode {
  const { t } = useTranslation("chat");
  const [isWhole, setWhole] = useState(false);
  if (!text) return null;
  const isLong = text.startsWith("/") && text.length > SHORT_COMMAND_CHARS;
  return (
    <div className="max-w-[85%] rounded-2xl bg-wash px-4 py-2.5">
      <p
        className={clsx(
          "wrap-anywhere whitespace-pre-wrap text-[15px] leading-6",
          isLong && !isWhole && "line-clamp-2",
        )}
      >
        {text}
      </p>
      {isLong && (
        <button
          type="button"
          aria-expanded={isWhole}
          onClick={() => setWhole(!isWhole)}
          className={clsx(TEXT_LINK, "mt-1 text-[13px]")}
        >
          {t(isWhole ? "foldCommand" : "wholeCommand")}
        </button>
      )}
    </div>
  );
}
