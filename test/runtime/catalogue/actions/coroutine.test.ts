import { describe, expect, it } from 'vitest';
import { TreeBuilder } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { times } from '../../../support/scripted';

describe('coroutine', () => {
  function setUp() {
    const log = [];
    function* steps() {
      try {
        try {
          log.push('one');
          yield;
          log.push('two');
          yield 1;
          return 'failure';
        } finally {
          if (log.length === 1) yield;
        }
      } finally {
        log.push('finally');
      }
    }
    return { log, ...testTree(new TreeBuilder('T').coroutine('Steps', steps).build()) };
  }

  it('takes a step per tick, sleeps on a number, and ends with what it returns', () => {
    const { log, tick } = setUp();
    expect(times(4, () => tick(0.5))).toEqual(['running', 'running', 'running', 'failure']);
    expect(log).toEqual(['one', 'two', 'finally']);
  });

  it('is closed on an abort, even through a finally that yields, and then starts afresh', () => {
    const { log, tick, tree } = setUp();
    tick();
    tree.restart();
    tick();
    expect(log).toEqual(['one', 'finally', 'one']);
  });

  it.each([
    [() => true, 'needs a generator'],
    [async function* () {}, 'needs a generator'],
    [() => ['success'].values(), 'It yielded "success"'],
  ])('explains %s', (run, message) => {
    expect(testTree(new TreeBuilder('T').coroutine('C', run).build()).tick).toThrow(message);
  });
});
