const en = {
  command_python: "Run Python in the sandbox",
  command_js: "Run JavaScript in the sandbox",
  command_sh: "Run a shell pipeline in the sandbox",
  output: "Output",
  errorOutput: "Error output",
  noOutput: "It printed nothing.",
  outputCut: "The output is long, and only a part is shown.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    code: typeof en;
  }
}
