/** A reason, written for the user, why a document cannot be read. */
export class Unreadable extends Error {}
