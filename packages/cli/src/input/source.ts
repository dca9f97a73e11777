import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { Failure } from '../io.ts';

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** One file's text, without its byte order mark. */
export interface Source {
  /** As the user would write it. */
  readonly name: string;
  /** Absent for standard input. */
  readonly path?: string;
  /** The user named this file, rather than a directory above it. */
  readonly isNamed: boolean;
  /** A notification template, which is not YAML. */
  readonly isTemplate?: boolean;
  /** A file of rule tests, which has no place for a credential. */
  readonly isTest?: boolean;
  readonly text: string;
  /** Where the first bytes that are not text stand. */
  readonly undecodableAt?: number;
}

type Text = Pick<Source, 'text' | 'undecodableAt'>;

/** As a stream, since the file may be a pipe and have no size. */
export function readFileText(path: string): Promise<Text> {
  return readText(createReadStream(path));
}

export async function readText(stream: AsyncIterable<Uint8Array>): Promise<Text> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) {
      throw new Failure(`it is larger than ${MAX_FILE_BYTES / 1024 / 1024} MiB; split it`);
    }
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const encoding = encodingOf(bytes);
  // `cat` leaves the marks of later files at the start of their documents.
  const text = new TextDecoder(encoding).decode(bytes).replace(/(?<=^---[ \t]*\r?\n)\ufeff/gm, '');
  const isBroken = encoding === 'utf-8' && !isUtf8(bytes);
  const undecodableAt = text.indexOf(isBroken ? '\ufffd' : '\0');
  return undecodableAt < 0 ? { text } : { text, undecodableAt };
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}
