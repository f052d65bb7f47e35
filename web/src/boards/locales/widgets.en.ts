const en = {
  title: "Widgets",
  all: "All widgets",
  editor: "Widget editor",
  own: "Your widgets",
  ownText: "Only you can use one until you publish it.",
  noneOwn: "None yet. In a chat, type /widget and describe what you want to see.",
  marketplace: "Marketplace",
  marketplaceText:
    "Published by people in any team. To use one, choose Add widget on a board, or ask for it by name.",
  search: "Search the marketplace",
  noMatches: "No widget matches.",
  noneListed: "Nothing has been published yet.",
  listing_private: "Private",
  listing_listed: "Listed",
  listing_unlisted: "Unlisted",
  listing_taken_down: "Taken down",
  open: "Open",
  unlist: "Unlist",
  unlistTitle: "Unlist {{name}}?",
  unlistText: "It leaves the marketplace. Boards that already use it keep working.",
  deleteTitle: "Delete {{name}}?",
  deleteText:
    "Its source is deleted and it leaves the marketplace. On boards, only its published versions still draw.",
  publish: "Publish",
  publishTitle: "Publish version {{version}} of {{name}}?",
  publishText:
    "Everyone in every team will see its code and its example data. You can unlist it later, but boards that use it keep it.",
  saveAndCheck: "Save and check",
  discard: "Discard edits",
  file: "File",
  preview: "Preview",
  noPreview: "The preview appears once the widget passes its check.",
  atLine: "{{file}}, line {{line}}",
  failed: "This widget failed: {{message}}",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    widgets: typeof en;
  }
}
