import type { BaseTree } from '../../runtime/manager/base-tree';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { startProfile, type Profile } from '../profile';
import { haveSameTasks } from '../view/same-tasks';
import { viewOf, type TreeView } from '../view/tree-view';
import type { Status } from './protocol';

/** A report is sent whole, and figures that change faster than this cannot be read. */
const MILLISECONDS_PER_REPORT = 500;

/** While it is on, measures all the trees that have the selected tree's definition. */
export class PageProfile {
  private isOn = false;
  private taking: { profile: Profile; view: TreeView } | undefined = undefined;
  private latest: Status['profile'] = null;
  private reportedAt = -Infinity;

  constructor(private readonly manager: CoreManager) {}

  set(isOn: boolean): void {
    this.isOn = isOn;
    this.taking?.profile.stop();
    this.taking = undefined;
    this.latest = null;
    this.reportedAt = -Infinity;
  }

  /** Begins afresh if the selected tree has another definition than it had at the last call. */
  report(selected: BaseTree | undefined): Status['profile'] {
    if (!this.isOn || !selected) return null;
    const view = viewOf(selected.definition);
    if (!this.taking || !haveSameTasks(this.taking.view, view)) {
      this.set(true);
      this.taking = { profile: startProfile(this.manager, selected.definition), view };
    }
    if (performance.now() - this.reportedAt >= MILLISECONDS_PER_REPORT) {
      const { ticks, trees, rows } = this.taking.profile.report();
      this.latest = { ticks, trees, rows: rows.map(({ id, runs, calls, cost }) => ({ id, runs, calls, cost })) };
      this.reportedAt = performance.now();
    }
    return this.latest;
  }
}
