import type { Command } from 'commander';
import type { Finish, Io } from '../io.ts';

export function addBacktest(_program: Command, _io: Io, _finish: Finish): void {}
