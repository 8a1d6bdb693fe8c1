import { playOnEngine, playOnModel } from './play';
import { shrink } from './shrink';

function compare(testCase) {
  const model = playOnModel(testCase);
  try {
    const engine = playOnEngine(testCase);
    const frame = model.findIndex((line, index) => line !== engine[index]);
    if (frame < 0) return undefined;
    const agreed = model.slice(0, frame).map((line, index) => `frame ${index}: ${line}`);
    return { lines: [...agreed, `frame ${frame}:`, `  model  ${model[frame]}`, `  engine ${engine[frame]}`] };
  } catch (error) {
    return { threw: error.name, lines: [error.stack] };
  }
}

function outline({ type, children = [], ...details }, indent = '') {
  return [`${indent}${type} ${JSON.stringify(details)}`, ...children.flatMap((child) => outline(child, `${indent}  `))];
}

/** The smallest part of a case on which engine and model differ, as text; undefined if they agree. */
export function describeDifference(testCase) {
  const difference = compare(testCase);
  if (!difference) return undefined;
  // Shrinking can make a tree that does not build, which is not the difference that was found.
  const smallest = shrink(testCase, (simpler) => {
    const remaining = compare(simpler);
    return remaining !== undefined && remaining.threw === difference.threw;
  });
  const { tree, ...setup } = smallest;
  return [JSON.stringify(setup), ...outline(tree), ...compare(smallest).lines].join('\n');
}
