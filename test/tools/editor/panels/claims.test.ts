import { expect, it } from 'vitest';
import { TaskRegistry } from '../../../../src/data';
import { paletteOf } from '../../../../src/tools/server/editor/palette';
import { shapeOf } from '../../../../src/tools/editor/panels/shapes';
import { open, sequence } from './support';

const { tasks } = paletteOf(new TaskRegistry());

it.each([
  ['claim', 'decorator', 'thing', ['variable', 'function', 'string', 'number']],
  ['claim', 'decorator', 'whenFull', ['choice', 'variable']],
  ['cooldown', 'decorator', 'seconds', ['number', 'variable']],
  ['async', 'action', 'inFlight', ['choice', 'variable']],
  ['coroutine', 'action', 'inFlight', ['choice', 'variable']],
  ['limit', 'decorator', 'onlySuccesses', ['boolean', 'variable']],
  ['hasReceivedEvent', 'conditional', 'queueSize', ['number', 'variable']],
])('the palette has %s as a %s, with a control for %s', (type, kind, name, forms) => {
  const entry = tasks.find((task) => task.type === type);
  const document = open(undefined, sequence({ type }));
  const param = entry.params.find((each) => each.name === name);
  expect([entry.kind, shapeOf(param, entry, document.root.children[0], document).forms]).toEqual([
    kind,
    [...forms, 'expression'],
  ]);
});
