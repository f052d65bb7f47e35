export const params = ({ tenant }) => ({ tenant_id: tenant.id });
