const en = {
  own: "Your team's agents and skills",
  ownText: "Everyone in the team can use them, with no more rights than their own.",
  adminsOnly: "An admin can add, edit and remove them.",
  noneOwn:
    "None yet. An admin can write one here, install one, or ask in a chat to save that chat as a skill.",
  builtIn: "Built in",
  builtInText: "These come with Signalbox, and cannot be replaced.",
  kind_agent: "Agent",
  kind_skill: "Skill",
  source_managed: "managed",
  source_user: "user",
  new_agent: "New agent",
  new_skill: "New skill",
  installFolder: "Install a folder",
  all: "All agents",
  edit: "Edit",
  view: "View",
  remove: "Remove",
  removeTitle: "Remove {{name}}?",
  removeText_agent: "Its files are deleted. Its chats keep their history, and can go on with another agent.",
  removeText_skill: "Its files are deleted, and no agent can load it any more.",
  file: "File",
  addFile: "Add a file",
  addFileText:
    "A .md or .txt file is a reference, read when it is needed. An agent's own skill goes in skills/NAME/SKILL.md.",
  path: "Path",
  add: "Add",
  fileExists: "There is already a file at this path.",
  deleteFile: "Delete this file",
  discard: "Discard edits",
  checkAndSave: "Check and save",
  availableTools: "Tools that it may ask for",
  editsManaged:
    "This was installed from elsewhere. Saving makes it your team's own, and installing it again would replace your edits.",
  atLine: "{{file}}, line {{line}}",
  install: "Install",
  installTitle: "Install {{name}} {{version}}?",
  replace: "Replace",
  replaceTitle: "Replace {{name}} {{before}} with {{version}}?",
  asksForTools:
    "It asks for these tools. Each call is held to the role and approvals of whoever is chatting.",
  asksForNone: "It asks for no tools.",
  newTool: "New",
  handsTo: "It can hand tasks to: {{names}}. They have their own tools.",
  givenTo: "These agents get it: {{names}}.",
  leftOut: "Left out, as a package holds only text and no code: {{names}}",
  keepMine: "Keep mine",
  movedOn:
    "Someone else, or another tab, saved this while you were editing. Keep your {{files}} in place of theirs, or discard your edits to see theirs.",
  command_tool: "Call a tool by name",
  agents: "Agents",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    agents: typeof en;
  }
}
