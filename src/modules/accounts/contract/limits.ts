export const ACCOUNT_LIMITS = {
  wrongPasswordsPerAccount: 10,
  wrongPasswordsPerAddress: 100,
  signInWindowSeconds: 600,
  signUpsPerAddress: 10,
  signUpWindowSeconds: 3600,
} as const;
