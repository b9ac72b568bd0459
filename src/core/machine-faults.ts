import type { ErrorCode } from './codes/codes.js';
import { MatchloomError } from './errors.js';

/** Node and V8 report these in words alone, and the words are all that crosses from a thread. */
const FAULTS: { words: RegExp; code: ErrorCode; problem: string; fix: string }[] = [
  {
    words: /\b(ENOSPC|EDQUOT)\b|No space left on device/,
    code: 'disk-full',
    problem: 'The disk is full',
    fix: 'Free some space, or name a data directory on another disk, and try again.',
  },
  {
    words: /\bE[MN]FILE\b/,
    code: 'machine-unsuitable',
    problem: 'The process may open no more files',
    fix: 'Raise its limit, as with `ulimit -n 4096`.',
  },
  {
    words: /^WebAssembly\..*(SIMD|s128)/i,
    code: 'machine-unsuitable',
    problem: 'This processor cannot run WebAssembly SIMD, which on x86 needs SSE4.1',
    fix: 'In a virtual machine, choose the CPU type "host", or x86-64-v2 or later.',
  },
  {
    words: /^WebAssembly\..*(allocate|out of memory)|^Array buffer allocation failed/i,
    code: 'machine-unsuitable',
    problem: 'The system refused the process more memory',
    fix: 'Lift any limit on address space (`ulimit -v unlimited`): WebAssembly reserves 10 GiB a thread, and uses little of it. Limit real memory instead, as a container does. Without such a limit, the machine needs more memory.',
  },
];

/** The cause and fix of an error that comes from the machine, or undefined for any other. */
export function explainMachineFault(error: unknown): MatchloomError | undefined {
  if (!(error instanceof Error) || error instanceof MatchloomError) return undefined;
  const fault = FAULTS.find(({ words }) => words.test(error.message));
  if (!fault) return undefined;
  const { code, problem, fix } = fault;
  return new MatchloomError({ code, problem: `${problem} (${error.message}).`, fix, cause: error });
}
