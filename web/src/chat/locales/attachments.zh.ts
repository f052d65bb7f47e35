import type { Chinese } from "../../lib/i18n.ts";
import type en from "./attachments.en.ts";

export default {
  download: "下载 {{name}}",
  attach: "添加附件",
  attachments: "附件",
  dropToAttach: "松开即可添加附件",
  remove: "移除 {{name}}",
  uploading: "正在上传 {{name}}",
  unnamed: "文件",
} satisfies Chinese<typeof en>;
