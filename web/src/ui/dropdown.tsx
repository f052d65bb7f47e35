import { clsx } from "clsx";
import { getNonce } from "get-nonce";
import { Check, ChevronsUpDown, type LucideIcon } from "lucide-react";
import { Select } from "radix-ui";
import type { ReactNode } from "react";

export interface DropdownOption<Value> {
  value: Value;
  label: string;
  description?: string;
  disabled?: boolean;
}

interface DropdownProps<Value> {
  label: string;
  icon: LucideIcon;
  value: Value;
  options: DropdownOption<Value>[];
  onChange(value: Value): void;
  disabled?: boolean;
  className?: string;
}

export function Dropdown<Value extends string>(props: DropdownProps<Value>): ReactNode {
  const { label, icon: Icon, value, options, onChange, disabled, className } = props;
  return (
    <Select.Root value={value} onValueChange={(chosen) => onChange(chosen as Value)} disabled={disabled}>
      <Select.Trigger
        aria-label={label}
        className={clsx(
          "flex min-w-0 items-center gap-2 rounded-lg px-2.5 enabled:hover:bg-wash disabled:text-muted",
          className,
        )}
      >
        <Icon className="text-muted" />
        <span className="flex-1 truncate text-left">
          <Select.Value>{options.find((option) => option.value === value)?.label ?? value}</Select.Value>
        </span>
        <ChevronsUpDown className="size-3.5 text-muted" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content
          aria-label={label}
          position="popper"
          side="top"
          sideOffset={6}
          collisionPadding={8}
          className="popup max-h-(--radix-select-content-available-height) w-80 max-w-[calc(100vw-1rem)]"
        >
          <Select.Viewport nonce={getNonce()}>
            {options.map((option) => (
              <Select.Item
                key={option.value}
                value={option.value}
                disabled={option.disabled}
                className="popup-item"
              >
                <div className="min-w-0 flex-1">
                  <div className="font-medium">
                    <Select.ItemText>{option.label}</Select.ItemText>
                  </div>
                  <p className="text-muted text-xs">{option.description}</p>
                </div>
                <span className="w-4 text-accent">
                  <Select.ItemIndicator>
                    <Check />
                  </Select.ItemIndicator>
                </span>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}
