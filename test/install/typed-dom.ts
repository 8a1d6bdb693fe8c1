import { BehaviorManager, TreeBuilder } from 'ticktree';
import { mountInspector } from 'ticktree/inspector';

export const mount = () => mountInspector(document.body, new BehaviorManager(), { theme: 'dark' });
export const fetching = () =>
  new TreeBuilder('Fetch').async('Fetch', (_agent, _context, signal) => fetch('plan.json', { signal }));
