import { useEffect, useState } from 'preact/hooks';
import type { Theme } from '../../ui/theme';
import { attempt } from '../files/attempt';
import type { Workspace } from '../files/workspace';

const THEME_KEY = 'ticktree.theme';
const MESSAGE_MS = 8000;
/** A long message stays until it can have been read. */
const MS_PER_LETTER = 80;

/** It outlasts a reload, if the browser allows storage. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [theme, setTheme] = useState<Theme>(() => {
    const stored = attempt(() => localStorage.getItem(THEME_KEY));
    return stored === 'light' || stored === 'dark' ? stored : 'auto';
  });
  const choose = (next: Theme): void => {
    setTheme(next);
    attempt(() => localStorage.setItem(THEME_KEY, next));
  };
  return [theme, choose];
}

/** A text that goes away by itself. */
export function useMessage(): [string, (text: string) => void] {
  const [message, setMessage] = useState({ text: '' });
  useEffect(() => {
    if (message.text === '') return;
    const timer = setTimeout(() => setMessage({ text: '' }), Math.max(MESSAGE_MS, message.text.length * MS_PER_LETTER));
    return () => clearTimeout(timer);
  }, [message]);
  return [message.text, (text) => setMessage({ text })];
}

/** The folder's tree files, and the function that lists them again. */
export function usePaths(workspace: Workspace): [readonly string[], () => Promise<void>] {
  const [paths, setPaths] = useState<readonly string[]>([]);
  const relist = async (): Promise<void> => {
    // `FileStatus` says so if the command has stopped. The open files can still be reached.
    const listed = await workspace.list().catch(() => workspace.files.map(({ path }) => path));
    setPaths((old) => (old.join('\n') === listed.join('\n') ? old : listed));
  };
  useEffect(() => void relist(), [workspace.files.length]);
  return [paths, relist];
}
