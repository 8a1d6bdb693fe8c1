import { builtIn, type TaskMeta } from '../../definition/task-class';
import { Ordered } from './ordered';

/** Up to this many children get an insertion sort. It is quadratic but, unlike `sort`, allocates nothing. */
const FEW_CHILDREN = 64;

/** A selector that tries its children from the highest priority down, ties going left. Priorities are read at each start. */
export class PrioritySelector extends Ordered {
  static override readonly meta: TaskMeta = builtIn('prioritySelector');
  static override readonly stopsOn = 'success';

  private priorities: number[] = [];

  protected override arrange(order: number[]): void {
    const { priorities } = this;
    for (let index = 0; index < order.length; index++) priorities[index] = this.childPriority(index);
    if (order.length > FEW_CHILDREN) return sortMany(order, priorities);
    for (let index = 0; index < order.length; index++) {
      let place = index;
      for (; place > 0 && priorities[order[place - 1]] < priorities[index]; place--) order[place] = order[place - 1];
      order[place] = index;
    }
  }
}

function sortMany(order: number[], priorities: readonly number[]): void {
  order.sort((a, b) => priorities[b] - priorities[a] || a - b);
}
