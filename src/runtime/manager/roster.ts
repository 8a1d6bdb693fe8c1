export interface Member {
  /** Its place in the roster. It changes when the gaps are closed. */
  position: number;
}

/** Members in the order they joined, and which of them are active. Joining and leaving take constant time. */
export class Roster<T extends Member> {
  /** With a null where one has left. */
  members: (T | null)[] = [];
  /** A position that stays between the same members when the gaps are closed. */
  bookmark = 0;
  /** A bit for each position, so that a pass skips 32 inactive members at a step. */
  active: Int32Array = new Int32Array(1);
  gaps = 0;

  add(member: T): void {
    member.position = this.members.push(member) - 1;
    if (member.position >> 5 < this.active.length) return;
    const grown = new Int32Array(this.active.length * 2);
    grown.set(this.active);
    this.active = grown;
  }

  remove(member: Member): void {
    this.deactivate(member);
    this.members[member.position] = null;
    this.gaps++;
  }

  activate({ position }: Member): void {
    this.active[position >> 5] |= 1 << position;
  }

  deactivate({ position }: Member): void {
    this.active[position >> 5] &= ~(1 << position);
  }

  /** The first active position from `position` on, or else one that is at least `end`. */
  nextActive(position: number, end: number): number {
    const { active } = this;
    while (position < end) {
      const ahead = active[position >> 5] >>> position;
      if (ahead & 1) break;
      position = ahead === 0 ? (position | 31) + 1 : position + 31 - Math.clz32(ahead & -ahead);
    }
    return position;
  }

  /** Closes the gaps once they are half the roster. Not for the middle of a pass. */
  tidy(): void {
    if (this.gaps * 2 <= this.members.length) return;
    const { members, active, bookmark } = this;
    this.members = [];
    this.active = new Int32Array(1);
    this.gaps = this.bookmark = 0;
    members.forEach((member, position) => {
      if (!member) return;
      if (position < bookmark) this.bookmark++;
      this.add(member);
      if ((active[position >> 5] >>> position) & 1) this.activate(member);
    });
  }
}
