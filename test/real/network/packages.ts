// Fetches ntc-templates, and simnos, which simulates devices and holds output of some fifty platforms.
import { install, programPath } from "../programs.ts";

export const PYTHON = programPath("network", "python");

export default function setup() {
  // textfsm is the reference for our rows, and 2.1.2 gives others for a group that took no part in a match.
  const pypi = ["ntc-templates==9.3.0", "textfsm==2.1.1", "simnos==2.4.0"];
  install("network", { conda: ["python=3.13", "pip"], pypi });
}
