/** The type of the built-in task that stored data, such as a tree file or a snapshot, means by `type`. */
export function currentType(type: string): string {
  return type === 'cooldownGuard' ? 'cooldown' : type;
}
