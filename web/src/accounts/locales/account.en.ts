const en = {
  profile: "Profile",
  profileText: "Your name, and what you sign in with.",
  setPasswordText: "Set an email and password, so that you can sign in without a link.",
  currentPassword: "Current password",
  preferences: "Preferences",
  preferencesText: "Kept in this browser.",
  language: "Language",
  time: "Time",
  timeText: "For your runs by API, MCP or trigger. This browser and the terminal use their own zone.",
  timezone: "Time zone",
  theme: "Theme",
  theme_system: "System",
  theme_light: "Light",
  theme_dark: "Dark",
  thisBrowser: "This browser",
  signOut: "Sign out",
  signOutText: "Signing out also clears the chat list that this browser keeps.",
  signOutNeedsLink: "You have no password, so you will need a new link to sign in again.",
  ifYouHaveOne: "Only if you have set one.",
  keepPasswordHint:
    "At least {{min}} characters. A new one signs out your other devices. Leave it empty for no change.",
  currentPasswordHint: "Needed to change your email or password.",
  event_password_reset_issued: "Reset link issued",
  account: "Account",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    account: typeof en;
  }
}
