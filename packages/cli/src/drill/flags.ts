import type { Command } from 'commander';
import type { Finish, Io } from '../io.ts';

export function addDrill(_program: Command, _io: Io, _finish: Finish): void {}
