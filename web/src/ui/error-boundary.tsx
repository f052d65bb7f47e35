import { Component, type ReactNode } from "react";
import { ErrorState } from "./states.tsx";

/** Catches a rendering error, or a lazy page whose file was removed by a deploy. Its button reloads, which fixes the latter. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <ErrorState error={error} onRetry={() => location.reload()} /> : this.props.children;
  }
}
