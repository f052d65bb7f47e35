/** Every folder's English strings, which come with the first load. */
export default import.meta.glob<object>("./*/locales/*.en.ts", { eager: true, import: "default" });
