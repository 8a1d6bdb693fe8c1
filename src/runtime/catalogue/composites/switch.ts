import { isVariable } from '../../blackboard/variable';
import type { TaskStatus } from '../../common/status';
import { mustBe, quote } from '../../common/text';
import { param } from '../../definition/param';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import type { TaskSpec } from '../../definition/task-spec';
import { runnerOf } from '../../engine/link';
import { ByName, childNamed, keepOneRunning, sameNameProblem } from './by-name';

/**
 * Runs the child that is named like a variable's value, or else the one named `default`, and gives its result. With
 * neither it fails. `cases` gives the name by the value, as a numeric enum does. The choice lasts one run, unless it
 * has `restartOnChange`: then it chooses in every tick, and aborts the old child before the new one starts.
 */
export class Switch extends ByName {
  static override readonly meta: TaskMeta = builtIn('switch');
  static override readonly stateless = true;

  variable = param.required<unknown>();
  cases = param<Readonly<Record<string, unknown>> | readonly string[] | undefined>(undefined);
  restartOnChange = param(false);

  static override validate({ variable, cases = {} }: Options, children: readonly TaskSpec[]): string | undefined {
    if (!isVariable(variable)) return mustBe('variable', 'a key made by variable()', variable);
    if (typeof cases !== 'object' && !isVariable(cases)) return '"cases" takes an object of values and names.';
    return sameNameProblem(children);
  }

  override onUpdate(): TaskStatus {
    const running = keepOneRunning(this);
    let index = running;
    if (index < 0 || this.restartOnChange.value) {
      const value = String(this.variable.value);
      index = childNamed(this, (this.cases.value as Options | undefined)?.[value] ?? value);
      if (index < 0) index = childNamed(this, 'default');
      if (runnerOf(this).tracers !== null && (index < 0 || index !== running)) {
        this.context.because(`the value is ${quote(value)}`);
      }
      if (index < 0) return 'failure';
      if (running >= 0 && running !== index) this.abortChild(running);
    }
    if (!this.restartOnChange.value) this.allowSleep();
    return this.runChild(index);
  }
}
