import { BehaviorManager, TreeBuilder, variable, type TreeDefinition } from 'ticktree';
import { explain, record } from 'ticktree/debug';

export interface Miner {
  isTaken: boolean;
  isAlarmed: boolean;
}

// prettier-ignore
const mining = new TreeBuilder<Miner>('Mining')
  .selector()
    .sequence({ abort: 'both' })
      .condition('Free', (miner, context) => {
        if (miner.isTaken) context.because('the ore is taken');
        return !miner.isTaken;
      }, { id: 'free' })
      .idle({ name: 'Dig', id: 'dig' })
    .end()
    .idle({ name: 'Queue', id: 'queue' })
  .end()
  .build();
export const fishing = new TreeBuilder<Miner>('Fishing').idle({ name: 'Fish', id: 'fish' }).build();
export const job = variable<TreeDefinition<Miner>>('job', () => mining);

// prettier-ignore
export const worker = new TreeBuilder<Miner>('Worker', { restartWhenComplete: true })
  .selector()
    .sequence({ abort: 'lowerPriority' })
      .condition('Alarmed', (miner) => miner.isAlarmed, { id: 'alarmed' })
      .wait(1, { name: 'Hide' })
    .end()
    .subtree(job, { id: 'job', name: 'Job' })
  .end()
  .build();

/** Records the first tick of a worker, whose job is a dynamic subtree. */
export function play(options?: Parameters<typeof record>[1]) {
  const manager = new BehaviorManager();
  const recorder = record(manager, options);
  const miner = { isTaken: false, isAlarmed: false };
  const tree = manager.spawn(worker, miner);
  const step = (change: Partial<Miner> = {}): void => {
    Object.assign(miner, change);
    manager.update(1);
  };
  step();
  return { manager, recorder, tree, step, why: (id: string) => explain(recorder, tree, id) };
}
