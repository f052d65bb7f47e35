import i18next from "i18next";
import { initReactI18next } from "react-i18next";

declare module "i18next" {
  interface CustomTypeOptions {
    defaultNS: "common";
  }
}

/** The Chinese for a namespace's English strings. Chinese has no singular forms. */
export type Chinese<English> = Omit<English, `${string}_one`>;

/** Strings by the path of their file. `chat/locales/threads.zh.ts` holds the `threads` namespace in Chinese. */
type StringFiles = Record<string, object>;

let loadChinese: () => Promise<StringFiles>;

function addStrings(language: string, files: StringFiles): void {
  for (const [path, strings] of Object.entries(files))
    i18next.addResourceBundle(language, path.replace(/^.*\/|\.\w+\.ts$/g, ""), strings);
}

export function startTranslations(english: StringFiles, chinese: typeof loadChinese): void {
  loadChinese = chinese;
  void i18next.use(initReactI18next).init({
    resources: {},
    fallbackLng: "en",
    defaultNS: "common",
    initAsync: false,
    // React escapes text itself.
    interpolation: { escapeValue: false },
  });
  addStrings("en", english);
}

/** If the strings cannot be fetched, the page goes on in English. */
export async function loadLanguage(language: string): Promise<void> {
  if (language.startsWith("zh")) addStrings("zh", await loadChinese().catch(() => ({})));
}
