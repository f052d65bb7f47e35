import { useSyncExternalStore } from "react";
import { usePreferences } from "./preferences.ts";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function onSchemeChange(notify: () => void): () => void {
  prefersDark.addEventListener("change", notify);
  return () => prefersDark.removeEventListener("change", notify);
}

export function useShownTheme(): "light" | "dark" {
  const { theme } = usePreferences();
  const isDark = useSyncExternalStore(onSchemeChange, () => prefersDark.matches);
  if (theme !== "system") return theme;
  return isDark ? "dark" : "light";
}
