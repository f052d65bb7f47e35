const en = {
  command_python: "Run Python in the sandbox",
  command_js: "Run JavaScript in the sandbox",
  command_sh: "Run a shell pipeline in the sandbox",
  output: "Output",
  errorOutput: "Error output",
  noOutput: "It printed nothing.",
  outputCut: "The output is long, and only a part is shown.",
  packages: "Python packages",
  packagesText:
    "Code in the sandbox can import these, beside the standard library. Only pure Python runs there.",
  noPackages: "No package has been added.",
  addPackages: "Add packages",
  addPackagesText:
    "They are fetched with their dependencies, checked by hash and tried in the sandbox. If one is refused, none is added.",
  add: "Add",
  names: "Packages",
  namesHint: "One on each line, such as jinja2 or netaddr==1.3.0.",
  uploadWheels: "Upload wheels",
  dropWheels: "Drop .whl files to add them",
  neededBy: "needed by {{names}}",
  withoutNative: "runs without its native speed-up",
  removePackage: "Remove {{name}}",
  removePackageText: "Code that imports it will fail. Dependencies that nothing else needs go with it.",
  packagesChanged: "Python packages changed",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    code: typeof en;
  }
}
