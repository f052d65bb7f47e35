import type { Chinese } from "../../lib/i18n.ts";
import type en from "./files.en.ts";

export default {
  title: "你的文件",
  text: "你上传或导出的文件，以及代码为你生成的文件。",
  none: "还没有文件。可以在对话中添加附件，或导出一张表。",
  kind_upload: "上传",
  kind_export: "导出",
  kind_output: "沙箱输出",
  download: "下载 {{name}}",
  delete: "删除 {{name}}",
  deleteText: "引用它的对话将无法再打开它。此操作无法撤销。",
  attach: "添加附件",
  attachments: "附件",
  dropToAttach: "松开即可添加附件",
  remove: "移除 {{name}}",
  uploading: "正在上传 {{name}}",
  tooLarge: "文件超过了 {{limit}} 的上限。",
  importAsTable: "导入为表",
  unnamed: "文件",
} satisfies Chinese<typeof en>;
