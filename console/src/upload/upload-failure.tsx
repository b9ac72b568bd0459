import type { JSX } from 'preact';
import type { Upload } from '../api/domain-api.js';
import { RequestError } from '../api/request.js';
import { Notice } from '../ui/notice.js';
import { Failure } from '../ui/states.js';

/** By the key of a model that settles the ambiguity. */
const ANSWERS = {
  order: { dmy: 'The day comes first', mdy: 'The month comes first' },
  decimal: { '.': 'Decimals follow a point: 1,200.50', ',': 'Decimals follow a comma: 1.200,50' },
};

/** Why files cannot be matched. Where their dates or numbers can be read two ways, it asks which. */
export function UploadFailure({
  error,
  onChange,
}: {
  error: Error;
  onChange: (part: Partial<Upload>) => void;
}): JSX.Element {
  const problem = error instanceof RequestError ? error.problem : undefined;
  const key = problem?.code === 'ambiguous-spelling' && (problem.details?.key as keyof typeof ANSWERS | undefined);
  if (!key) return <Failure title="This cannot be matched yet" error={error} />;
  return (
    <Notice tone="warn" title="How is it written?">
      {problem.detail}
      <div class="row">
        {Object.entries(ANSWERS[key]).map(([value, words]) => (
          <button key={value} class="button" onClick={() => onChange({ [key]: value })}>
            {words}
          </button>
        ))}
      </div>
    </Notice>
  );
}
