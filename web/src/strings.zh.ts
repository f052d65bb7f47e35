/** Every folder's Chinese strings, which are loaded only when that language is chosen. */
export default import.meta.glob<object>("./*/locales/*.zh.ts", { eager: true, import: "default" });
