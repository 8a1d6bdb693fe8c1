import type { KeyedFinding } from '../files/workspace';
import type { Stop } from './use-trail';

/** The checks put all that is inside an inline tree on its subtree task. In there, it is about the tree as a whole. */
export function findingsAt(findings: readonly KeyedFinding[], { inline }: Stop): readonly KeyedFinding[] {
  if (inline.length === 0) return findings;
  return findings.filter(({ key }) => key === inline[0]).map(({ severity, text }) => ({ severity, text }));
}
