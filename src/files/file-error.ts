import { InputError, MatchloomError } from '../core/errors.js';

const WRONG_PATH: Record<string, (verb: 'read' | 'write') => [reason: string, fix: string]> = {
  ENOENT: (verb) => [verb === 'read' ? 'there is no such file' : 'its folder does not exist', 'Check the path.'],
  ENOTDIR: () => ['a part of its path is not a folder', 'Check the path.'],
  ENAMETOOLONG: () => ['its name is too long', 'Check the path.'],
  ELOOP: () => ['its links form a loop', 'Check the path.'],
  EISDIR: () => ['it is a folder', 'Name a file.'],
  EACCES: (verb) => ['permission is denied', `Choose a file that you may ${verb}.`],
  EPERM: (verb) => ['permission is denied', `Choose a file that you may ${verb}, and that no other program has open.`],
  EROFS: () => ['its disk is read-only', 'Choose another folder.'],
};

/** An error of the file system, in words. Any other error is returned as it is. */
export function fileError(error: unknown, verb: 'read' | 'write', path: string): unknown {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  if (code === undefined || syscall === undefined) return error;
  if (code in WRONG_PATH) {
    const [reason, fix] = WRONG_PATH[code](verb);
    return new InputError({ code: 'bad-path', problem: `Cannot ${verb} ${path}: ${reason}.`, fix, cause: error });
  }
  const isFull = code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG';
  return new MatchloomError({
    code: 'disk-failed',
    problem: `Cannot ${verb} ${path}: ${isFull ? 'there is no space left for it' : message}.`,
    fix: isFull ? 'Free some space, or write to another disk.' : 'Check the file and its disk, then try again.',
    cause: error,
  });
}
