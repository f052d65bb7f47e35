import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { showError } from "../lib/toasts.ts";
import { Button, type ButtonProps } from "./button.tsx";

/** A button that is busy while its action lasts, and shows a failure as a toast. */
export function ActionButton({ action, ...props }: ButtonProps & { action(): Promise<unknown> }): ReactNode {
  const run = useMutation({ mutationFn: action, onError: showError });
  return <Button busy={run.isPending} onClick={() => run.mutate()} {...props} />;
}
