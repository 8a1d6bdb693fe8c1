import { BehaviorManager, TreeBuilder } from 'ticktree';

export const idle = new TreeBuilder('Idle').idle().build();

/** A manager with one tree of one class, and that tree's task. */
export function withTask(Class, options = {}, agent = undefined) {
  const manager = new BehaviorManager();
  const tree = manager.spawn(new TreeBuilder('T').action(Class, options).build(), agent);
  return { manager, tree, task: tree.findTasks(Class)[0] };
}

/** Spawns a tree, and gives a function that does its work inside one of that tree's hooks. */
export function withHook(manager, options?) {
  const jobs = [];
  const doJobs = (_, context) => (jobs.splice(0).forEach((job) => job(context)), 'running');
  const tree = manager.spawn(new TreeBuilder('Hook').action('Jobs', doJobs).build(), undefined, options);
  const inHook = (job) => {
    let result;
    jobs.push((context) => (result = job(context)));
    manager.update(1);
    return result;
  };
  return { tree, inHook };
}
