import i18next, { type Resource } from "i18next";
import { initReactI18next } from "react-i18next";

declare module "i18next" {
  interface CustomTypeOptions {
    defaultNS: "common";
  }
}

/** The Chinese for an area's English strings. Chinese has no singular forms. */
export type Chinese<English> = Omit<English, `${string}_one`>;

/** `chat/locales/chat.zh.ts` holds the `chat` namespace in Chinese. */
const FILES = import.meta.glob<object>("../*/locales/*.ts", { eager: true, import: "default" });

export function startTranslations(): void {
  const resources: Resource = {};
  for (const [path, strings] of Object.entries(FILES)) {
    const [, area = "", language = ""] = /([\w-]+)\.(\w+)\.ts$/.exec(path) ?? [];
    resources[language] = { ...resources[language], [area]: strings };
  }
  void i18next.use(initReactI18next).init({
    resources,
    fallbackLng: "en",
    defaultNS: "common",
    initAsync: false,
    // React escapes text itself.
    interpolation: { escapeValue: false },
  });
}
