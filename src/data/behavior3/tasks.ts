import type { TaskClass } from '../../definition/task-class';

export const behavior3Tasks: readonly TaskClass[] = [];
