import { TreeBuilder, variable } from 'ticktree';

export const MARKUP = '<img src=x onerror=alert(1)>';

export const seen = variable('seen', false);
export const distance = variable('distance', 12);
export const post = variable('post', { x: 4, y: 9 });
export const alarm = variable('alarm', false, { scope: 'global' });

const running = () => 'running';

// prettier-ignore
export const sentry = (lastStep = 'Look around') => new TreeBuilder('Sentry', { restartWhenComplete: true })
  .selector('Decide')
    .blackboardGuard(alarm, '==', true, { name: 'Alarm raised', abort: 'both' }).action('Run to the bell', running)
    .sequence('Fight', { abort: 'both', comment: 'Comes before the patrol' })
      .compare(seen, '==', true, { name: 'Sees player' })
      .selector('Engage')
        .sequence('Attack', { abort: 'lowerPriority' })
          .compare(distance, '<', 3, { name: 'In range' })
          .action('Strike', running)
        .end()
        .action('Chase', running)
      .end()
    .end()
    .sequence('Investigate', { abort: 'lowerPriority' })
      .hasReceivedEvent('noise', { name: 'Heard a noise' })
      .action('Search', running)
      .log('Nobody here', { disabled: true })
    .end()
    .sequence('Patrol', { abort: 'self' })
      .setVariable(post, { x: 8, y: 2 }, { name: 'Pick a post' })
      .wait(100, { name: 'Walk' })
      .wait(1, { name: lastStep })
    .end()
  .end()
  .build();

// prettier-ignore
export const marked = new TreeBuilder(MARKUP)
  .sequence({ abort: 'self' })
    .compare(variable(MARKUP, MARKUP), '==', MARKUP, { name: MARKUP, comment: MARKUP })
    .idle()
  .end()
  .build();

/** 500 tasks. Each agent's `phase` picks which of 20 branches runs, so changing it aborts one and starts another. */
export function large() {
  const builder = new TreeBuilder('Large', { restartWhenComplete: true }).selector();
  for (let branch = 0; branch < 20; branch++) {
    builder
      .sequence(`Branch ${branch}`, { abort: 'both' })
      .condition(`Phase ${branch}`, ({ phase }) => phase === branch);
    for (let group = 0; group < 2; group++) {
      builder.sequence(`Group ${branch}.${group}`);
      for (let step = 0; step < 10; step++) builder.wait(0.02, { name: `Step ${branch}.${group}.${step}` });
      builder.end();
    }
    if (branch > 0) builder.idle();
    builder.end();
  }
  return builder.end().build();
}

const dig = new TreeBuilder('Dig')
  .selector('Try')
  .condition('Ore is free', (_, context) => (context.because('the ore is taken'), false))
  .action('Queue', running)
  .end()
  .build();

// prettier-ignore
export const miner = new TreeBuilder('Miner')
  .prioritySelector('Choose')
    .action('Rest', running, { priority: 0.25 })
    .subtree(variable('job', () => dig), { name: 'Work', priority: 0.75 })
  .end()
  .build();

// prettier-ignore
export const woodcutter = new TreeBuilder('Woodcutter')
  .states('Day', { transitions: [{ from: 'Wake', to: 'Work' }] })
    .wait(0.5, { name: 'Wake' })
    .claim('oak', { name: 'Work', max: 5 }).idle({ name: 'Chop' })
  .end()
  .build();
