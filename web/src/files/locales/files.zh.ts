import type { Chinese } from "../../lib/i18n.ts";
import type en from "./files.en.ts";

export default {
  title: "你的文件",
  text: "你上传或导出的文件，以及代码为你生成的文件。",
  none: "还没有文件。可以在对话中添加附件，或导出一张表。",
  kind_upload: "上传",
  kind_export: "导出",
  kind_output: "沙箱输出",
  delete: "删除 {{name}}",
  deleteText: "引用它的对话将无法再打开它。此操作无法撤销。",
  download: "下载 {{name}}",
  pages_other: "共 {{count, number}} 页",
  readUpTo: "已读到第 {{end, number}} 个字符，共 {{total, number}} 个",
} satisfies Chinese<typeof en>;
