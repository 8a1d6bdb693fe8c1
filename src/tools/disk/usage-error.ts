/** A mistake in how a tool was called, or a file that it cannot use, as opposed to a mistake in a tree. */
export class UsageError extends Error {}
