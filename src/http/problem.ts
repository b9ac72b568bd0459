import type { ErrorCode } from '../core/codes/codes.js';
import type { Explanation } from '../core/errors.js';

/** RFC 9457 problem details: the body of every refusal. */
export interface Problem extends Pick<Explanation, 'fix' | 'details'> {
  type: string;
  title: string;
  status: number;
  code: ErrorCode;
  detail: string;
}
