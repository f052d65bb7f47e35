import { clsx } from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-action text-white enabled:hover:brightness-110",
  secondary: "border bg-raised enabled:hover:bg-wash",
  ghost: "text-muted enabled:hover:bg-wash enabled:hover:text-ink",
  danger: "bg-destroy text-white enabled:hover:brightness-110",
};

const BASE = "inline-flex shrink-0 items-center justify-center rounded-lg font-medium disabled:opacity-50";

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
}

export function Button({
  variant = "secondary",
  busy,
  disabled,
  className,
  children,
  ...props
}: ButtonProps & { busy?: boolean }): ReactNode {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(BASE, "h-9 gap-1.5 px-3.5", VARIANTS[variant], className)}
      {...props}
    >
      {busy && <LoaderCircle className="motion-safe:animate-spin" />}
      {children}
    </button>
  );
}

/** Makes a link look like a secondary button. */
export const LINK_BUTTON = clsx(BASE, "h-9 gap-1.5 border bg-raised px-3.5 text-ink hover:bg-wash");

export const TEXT_LINK = "rounded text-accent hover:underline";

export function IconButton({
  icon: Icon,
  label,
  variant = "ghost",
  className,
  ...props
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Tooltip.Root disableHoverableContent>
      {/* A tooltip that opened on focus would cover the page whenever a dialog moves focus here. */}
      <Tooltip.Trigger asChild onFocus={(event) => event.preventDefault()}>
        <button
          type="button"
          aria-label={label}
          className={clsx(BASE, "size-8", VARIANTS[variant], className)}
          {...props}
        >
          <Icon />
        </button>
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content sideOffset={6} className="z-50 rounded-md bg-ink px-2 py-1 text-page text-xs">
          {label}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
