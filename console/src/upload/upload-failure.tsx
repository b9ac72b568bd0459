import type { JSX } from 'preact';
import type { Upload } from '../api/domain-api.js';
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
  'duplicate-id': { title: 'Which row counts?', key: 'duplicates', answers: ONE_ROW },
  'duplicate-person': { title: 'Which row counts?', key: 'duplicates', answers: { ...ONE_ROW, keep: 'Keep all' } },
};

/** Why files cannot be matched. Where an answer would settle it, it asks. */
export function UploadFailure({
  error,
  onChange,
}: {
  error: Error;
  onChange: (part: Partial<Upload>) => void;
}): JSX.Element {
  const problem = error instanceof RequestError ? error.problem : undefined;
  const topic = problem?.code === 'ambiguous-spelling' ? problem.details?.key : problem?.code;
  const question = QUESTIONS[topic as string];
  if (!problem || !question) return <Failure title="This cannot be matched yet" error={error} />;
  return (
    <Notice tone="warn" title={question.title}>
      {problem.detail}
      <div class="row">
        {Object.entries(question.answers).map(([value, words]) => (
          <button key={value} class="button" onClick={() => onChange({ [question.key]: value })}>
            {words}
          </button>
        ))}
      </div>
    </Notice>
  );
}
