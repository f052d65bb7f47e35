const en = {
  none: "Nothing is remembered yet",
  noneText:
    "The team's documents and notes appear here, with those that agents save. Agents search them to answer you.",
  graph_one: "A graph of one entry and its tags. The list has the same entry.",
  graph_other: "A graph of {{count, number}} entries and their tags. The list has the same entries.",
  partlyDrawn: "The first {{shown}} are drawn. Search to see others.",
  kind_note: "Note",
  kind_document: "Document",
  byAssistant: "Written by the assistant",
  kind_tag: "Tag",
  entries: "Notes and documents",
  search: "Search words or #tag",
  noMatches: "Nothing matches",
  missing: "This entry is not here. It may have been deleted.",
  addNote: "Add a note",
  addNoteText: "The whole team and its agents can read it.",
  title: "Title",
  text: "Text",
  tags: "Tags",
  tagsHint: "With commas between. Tags link entries in the graph.",
  edit: "Edit",
  delete: "Delete “{{title}}”",
  deleteText: "It is deleted for the whole team. This cannot be undone.",
  importDocuments: "Import documents",
  importText: "PDF, Word, web pages and text. The whole team can search them.",
  importGoesOn: "The import goes on while this tab is open.",
  dropToImport: "Drop documents to import them",
  imported: "Imported",
  replace: "Replace",
  command_search: "Search the web",
  sources: "Sources",
  noSources: "Nothing was found.",
  page: "page {{page}}",
  event_knowledge_changed: "Knowledge changed",
  memory: "Memory Graph",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    memory: typeof en;
  }
}
