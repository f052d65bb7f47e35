import { changeLanguage } from "i18next";
import { create } from "zustand";
import { loadLanguage } from "./i18n.ts";
import { readStored, writeStored } from "./storage.ts";

const STORAGE_KEY = "signalbox.webui.preferences.v1";

export const THEMES = ["system", "light", "dark"] as const;

export const LANGUAGES = [
  { value: "en", label: "English" },
  { value: "zh-CN", label: "简体中文" },
] as const;

/** These belong to the browser and not to a user, so they outlast signing out. */
interface Preferences {
  theme: (typeof THEMES)[number];
  language: (typeof LANGUAGES)[number]["value"];
}

function readPreferences(): Preferences {
  const { theme, language = navigator.language } = readStored(STORAGE_KEY);
  return {
    theme: THEMES.find((known) => known === theme) ?? "system",
    language: String(language).startsWith("zh") ? "zh-CN" : "en",
  };
}

export const usePreferences = create<Preferences>(readPreferences);

export async function applyPreferences(): Promise<void> {
  document.documentElement.dataset.theme = usePreferences.getState().theme;
  await loadLanguage(usePreferences.getState().language);
  // Read again, since the user may have chosen another while the strings were loading.
  const { language } = usePreferences.getState();
  document.documentElement.lang = language;
  await changeLanguage(language);
}

export function setPreferences(changes: Partial<Preferences>): void {
  usePreferences.setState(changes);
  writeStored(STORAGE_KEY, usePreferences.getState());
  void applyPreferences();
}
