import type { JSX } from 'preact';
import type { Upload } from '../api/upload-api.js';
import { RequestError } from '../api/request.js';
import { Notice } from '../ui/notice.js';
import { Failure } from '../ui/states.js';

const HOW_WRITTEN = 'How is it written?';
const ONE_ROW = { last: 'Keep the last', first: 'Keep the first' };

/** By the key of a model that settles an ambiguity, or by the code of an error: what to ask, and the answers. */
const QUESTIONS: Partial<Record<string, { title: string; key: keyof Upload; answers: Record<string, string> }>> = {
  order: { title: HOW_WRITTEN, key: 'order', answers: { dmy: 'The day comes first', mdy: 'The month comes first' } },
  decimal: {
    title: HOW_WRITTEN,
    key: 'decimal',
    answers: { '.': 'Decimals follow a point: 1,200.50', ',': 'Decimals follow a comma: 1.200,50' },
  },
  'header-unclear': {
    title: 'What is the first row?',
    key: 'header',
    answers: { yes: 'The names of the columns', no: 'A row like the others' },
  },
  'duplicate-id': { title: 'Two rows have one id. Which counts?', key: 'duplicates', answers: ONE_ROW },
  'duplicate-person': {
    title: 'Someone sent the form twice. Which answers count?',
    key: 'duplicates',
    answers: { ...ONE_ROW, keep: 'Keep all' },
  },
};

interface Props {
  title: string;
  error: Error;
  /** The keys that no answer can set here. */
  fixed?: (keyof Upload)[];
  onAnswer: (part: Partial<Upload>) => void;
  onRetry: () => void;
}

/** Why files cannot be used. Where an answer would settle it, it asks. */
export function UploadFailure({ title, error, fixed = [], onAnswer, onRetry }: Props): JSX.Element {
  const problem = error instanceof RequestError ? error.problem : undefined;
  const topic = problem?.code === 'ambiguous-spelling' ? problem.details?.key : problem?.code;
  const question = QUESTIONS[topic as string];
  if (!problem || !question || fixed.includes(question.key)) {
    const mayPass = error instanceof RequestError && (!problem || error.status === 429 || error.status >= 500);
    return <Failure title={title} error={error} onRetry={mayPass ? onRetry : undefined} />;
  }
  return (
    <Notice tone="warn" title={question.title}>
      {problem.detail}
      <div class="row">
        {Object.entries(question.answers).map(([value, words]) => (
          <button key={value} class="button" onClick={() => onAnswer({ [question.key]: value })}>
            {words}
          </button>
        ))}
      </div>
    </Notice>
  );
}
