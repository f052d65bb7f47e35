const service = "sample-inventory";

const SW2 = {
  hostname: "SW2",
  ip_address: "192.168.100.106",
  platform: "cisco_ios",
  os_version: "17.6.4",
  site: "branch",
  role: "switch",
  status: "active",
};

/** Mends each way in which the sample inventory starts out different from `netops.devices`. */
export const SAMPLE_PLAN = `/plan ${JSON.stringify({
  title: "Bring the inventory in line with the network",
  steps: [
    { service, method: "PATCH", path: "/devices/3", body: { site: "branch" } },
    { service, method: "PATCH", path: "/devices/4", body: { os_version: "17.6.4" } },
    { service, method: "PATCH", path: "/devices/5", body: { status: "active" } },
    // In this order an undo gives SW3 its id back, so the plan can be tried again.
    { service, method: "DELETE", path: "/devices/6" },
    { service, method: "POST", path: "/devices", body: SW2 },
  ],
})}`;
