import type { Command } from 'commander';
import type { Finish, Io } from '../io.ts';

export function addTest(_program: Command, _io: Io, _finish: Finish): void {}
