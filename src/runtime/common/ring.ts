/**
 * A link in a ring, which stays in order while any link comes or goes in constant time. A `Set` will not do, because
 * reaching its first item gets slower with each one deleted before it. One link holds nothing, and marks the start and the end.
 */
export class Ring {
  previous: Ring = this;
  next: Ring = this;
}

/** Leaves the link alone in a ring of its own, so that whoever keeps it does not keep its former neighbours. */
export function unlink(link: Ring): void {
  link.previous.next = link.next;
  link.next.previous = link.previous;
  link.previous = link.next = link;
}

/** Puts a link last in the ring that begins at `start`. */
export function moveToBack(start: Ring, link: Ring): void {
  unlink(link);
  link.previous = start.previous;
  link.next = start;
  start.previous = start.previous.next = link;
}
