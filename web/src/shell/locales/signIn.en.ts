const en = {
  signInTitle: "Sign in to Signalbox",
  signIn: "Sign in",
  email: "Email",
  password: "Password",
  problem_link: "That sign-in link has expired or was already used.",
  linkInCheckout: "In a checkout: npm run -s cli -- login --link",
  name: "Your name",
  newPassword: "New password",
  passwordHint: "At least {{min}} characters.",
  noPassword: "No password, or forgot it?",
  linkHint: "The operator can give you a reset link. With an API key, this prints a single-use link:",
  problem_sso: "Single sign-on did not go through. Try again.",
  problem_sso_invitation: "The invitation has expired, was already used, or is for another address.",
  continueWith: "Continue with {{name}}",
  newHere: "New here?",
  haveAccount: "Already have an account?",
  signUpTitle: "Create a team",
  signUp: "Create team",
  join: "Join the team",
  joinTitle: "Join {{team}}",
  joinText: "You are invited with the role {{role}}.",
  signedInAs: "You are signed in as {{email}}.",
  otherAccount: "Use another account",
  deadInvitation: "This invitation no longer works",
  deadInvitationText: "It has expired, or was used or withdrawn. Ask for another.",
  resetTitle: "Choose a new password",
  resetPassword: "Set password",
  resetDone: "The password for {{email}} is set. Sign in with it.",
  problem_sso_no_team:
    "You belong to no team here. Ask a team's admin for an invitation or, if you joined with a password, sign in with that.",
  signUpClosed:
    "Sign-up is closed on this server. Ask a team's admin for an invitation link, or the server's operator for a team of your own.",
  joinOneAddressText:
    "You are invited with the role {{role}}. Use the email address that the invitation was sent to.",
  account_new: "I am new",
  account_existing: "I have an account",
  language: "Language",
  account: "Account",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    signIn: typeof en;
  }
}
