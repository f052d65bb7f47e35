const en = {
  signInTitle: "Sign in to Signalbox",
  signIn: "Sign in",
  email: "Email",
  password: "Password",
  wrongCredentials: "The email or password is wrong.",
  linkSpent: "That sign-in link has expired or was already used.",
  linkInCheckout: "In a checkout: npm run -s cli -- login --link",
  linkHint: "No password yet? This prints a single-use link:",
  profile: "Profile",
  profileText: "Your name, and what you sign in with.",
  setPasswordText: "Set an email and password, so that you can sign in without a link.",
  name: "Name",
  currentPassword: "Current password",
  newPassword: "New password",
  passwordHint: "At least {{min}} characters.",
  keepPasswordHint: "At least {{min}} characters. Leave empty to keep yours.",
  saved: "Saved",
  preferences: "Preferences",
  preferencesText: "Kept in this browser.",
  language: "Language",
  theme: "Theme",
  theme_system: "System",
  theme_light: "Light",
  theme_dark: "Dark",
  thisBrowser: "This browser",
  signOut: "Sign out",
  signOutText: "Signing out also clears the chat list that this browser keeps.",
  signOutNeedsLink: "You have no password, so you will need a new link to sign in again.",
  role_viewer: "Viewer",
  role_member: "Member",
  role_admin: "Admin",
  role_owner: "Owner",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    account: typeof en;
  }
}
