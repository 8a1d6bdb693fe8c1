import type { Command } from '../command';
import { check } from './check';
import { compile } from './compile';
import { convert } from './convert';
import { edit } from './edit';
import { print } from './print';
import { view } from './view';

export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  Object.entries({ check, print, convert, compile, view, edit }),
);
