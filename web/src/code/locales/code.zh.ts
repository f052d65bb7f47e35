import type { Chinese } from "../../lib/i18n.ts";
import type en from "./code.en.ts";

export default {
  command_python: "在沙箱中运行 Python",
  command_js: "在沙箱中运行 JavaScript",
  command_sh: "在沙箱中运行 Shell 命令",
  output: "输出",
  errorOutput: "错误输出",
  noOutput: "没有任何输出。",
  outputCut: "输出较长，仅显示其中一部分。",
  packages: "Python 包",
  packagesText: "除标准库外，沙箱中的代码还可以导入这些包。沙箱只能运行纯 Python 代码。",
  noPackages: "尚未添加任何包。",
  addPackages: "添加包",
  addPackagesText: "将连同依赖一起下载，校验哈希并在沙箱中试运行。只要有一个被拒绝，就都不会添加。",
  add: "添加",
  names: "包名",
  namesHint: "每行一个，例如 jinja2 或 netaddr==1.3.0。",
  uploadWheels: "上传 wheel",
  dropWheels: "拖放 .whl 文件以添加",
  neededBy: "{{names}} 的依赖",
  withoutNative: "不使用其原生加速模块",
  removePackage: "移除 {{name}}",
  removePackageText: "导入它的代码将无法运行。不再被其他包需要的依赖也会一并移除。",
  packagesChanged: "Python 包已更改",
} satisfies Chinese<typeof en>;
