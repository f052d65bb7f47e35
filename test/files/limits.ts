export const ELSEWHERE = {
  "nothing, since it takes 5 GB": ["tenantFileBytes"],
};
