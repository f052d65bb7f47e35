// Fetches ntc-templates, and simnos, which simulates devices and holds output of some fifty platforms.
import { install, programPath } from "../programs.ts";

export const PYTHON = programPath("network", "python");

export default function setup() {
  install("network", { conda: ["python=3.13", "pip"], pypi: ["ntc-templates==9.3.0", "simnos==2.4.0"] });
}
