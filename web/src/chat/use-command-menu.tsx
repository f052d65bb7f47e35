import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { registered } from "../lib/module.ts";

interface CommandMenu {
  menu: ReactNode;
  /** Ties the message box to the menu for screen readers. */
  boxProps: ComponentProps<"textarea">;
  /** Says whether the menu used the key. */
  handleKey(event: KeyboardEvent): boolean;
}

/** The menu that opens while the message is a slash and the start of a command's name. */
export function useCommandMenu(text: string, setText: (text: string) => void): CommandMenu {
  const { t } = useTranslation();
  const id = useId();
  const [position, setPosition] = useState(0);
  const [dismissedAt, setDismissedAt] = useState<string>();
  if (dismissedAt !== undefined && dismissedAt !== text) setDismissedAt(undefined);

  const isWanted = text.startsWith("/") && text !== dismissedAt;
  const commands = registered("slashCommands")
    .flatMap(({ commands, descriptions }) =>
      commands.map((command) => ({ ...command, describe: descriptions[command.name] })),
    )
    .filter(({ name }) => isWanted && `/${name}`.startsWith(text.toLowerCase()));
  const active = commands.at(position % commands.length);
  if (!active) return { menu: null, boxProps: {}, handleKey: () => false };

  const pick = (name: string): void => setText(`/${name} `);
  const keys: Record<string, () => void> = {
    ArrowDown: () => setPosition(position + 1),
    ArrowUp: () => setPosition(position - 1),
    Enter: () => pick(active.name),
    Tab: () => pick(active.name),
    Escape: () => setDismissedAt(text),
  };

  return {
    boxProps: {
      "aria-controls": id,
      "aria-activedescendant": `${id}-${active.name}`,
      "aria-autocomplete": "list",
    },
    handleKey({ key }) {
      keys[key]?.();
      return key in keys;
    },
    menu: (
      <div
        id={id}
        role="listbox"
        aria-label={t("commands", { ns: "chat" })}
        className="popup absolute inset-x-0 bottom-full mb-2"
      >
        {commands.map(({ name, usage, describe }) => (
          <button
            key={name}
            id={`${id}-${name}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={name === active.name}
            // The message box keeps the focus.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => pick(name)}
            className="popup-item w-full flex-wrap gap-x-3 gap-y-0 text-left hover:bg-wash aria-selected:bg-wash"
          >
            <code className="font-medium text-[13px]">{usage}</code>
            <span className="text-muted">{describe?.(t)}</span>
          </button>
        ))}
      </div>
    ),
  };
}
