export const params = async ({ victim, secret }) => ({
  file_id: (await victim.ok("POST", "/files?name=a.txt", secret)).id,
});
