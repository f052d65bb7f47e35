import type { Chinese } from "../../lib/i18n.ts";
import type en from "./reference.en.ts";

export default {
  introduction:
    "请在 x-api-key 请求头中或以 Bearer 令牌形式发送 API 密钥。每个接口都标明了所需的最低角色。所有错误均为包含 error、message 和 request_id 的 JSON 对象。",
  filter: "筛选接口",
  noMatches: "没有匹配的接口",
  access: "权限：{{access}}",
  parameters: "参数",
  requestBody: "请求体",
  response: "响应 {{status}}",
  required: "必填",
  default: "默认 {{value}}",
  fields: "字段",
} satisfies Chinese<typeof en>;
