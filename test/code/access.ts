export const params = () => ({ python_package: "netaddr" });
