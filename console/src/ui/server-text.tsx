import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { inPlainWords, type Wording } from '../words/plain-words.js';

/** That of the open group, or of the upload. */
export const WordingContext = createContext<Wording>({ members: ['person', 'people'] });

/** A message from the server, in the user's words. */
export function ServerText({ children }: { children: string }): JSX.Element {
  return <>{inPlainWords(children, useContext(WordingContext))}</>;
}
