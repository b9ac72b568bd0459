import type { Note, Progress } from '../../core/notes.js';
import { terminalLines } from '../../core/terminal-text.js';
import { adviceFor } from '../advice.js';
import { progressLine } from './progress-line.js';

const REDRAW_MS = 100;
/** A run that is over sooner shows no bar. */
const FIRST_DRAW_MS = 400;
const CLEAR_LINE = '\r\x1b[K';

/** All that goes to standard error: notes, and on a terminal a progress bar that stays below them. */
export class Messages {
  isQuiet = false;
  private isBarShown = false;
  private nextDrawAt = performance.now() + FIRST_DRAW_MS;
  private readonly starts = new Map<Progress['stage'], { done: number; at: number; total?: number }>();
  private searchingUntil = 0;

  constructor(private readonly stream: NodeJS.WriteStream) {
    // With nobody left to tell, the run goes on.
    stream.on('error', () => {});
  }

  readonly onNote = (note: Note): void => {
    const text = [note.message, adviceFor(note)].filter(Boolean).join(' ');
    if (note.level === 'warning') this.sayAlways(`warning: ${text}`);
    else this.say(text);
  };

  readonly onProgress = (progress: Progress): void => {
    if (this.isQuiet || !this.stream.isTTY || process.env.TERM === 'dumb') return;
    const { stage, done, total } = progress;
    const now = performance.now();
    let start = this.starts.get(stage);
    if (!start || start.total !== total || done < start.done)
      this.starts.set(stage, (start = { done, total, at: now }));
    // Lists are saved while the search runs, and it is the search that sets the pace.
    if (stage === 'search') this.searchingUntil = done === total ? 0 : now + 30_000;
    if (now < this.nextDrawAt || (stage === 'save' && now < this.searchingUntil)) return;
    this.nextDrawAt = now + REDRAW_MS;
    this.isBarShown = true;
    const line = progressLine(progress, { done: start.done, seconds: (now - start.at) / 1000 });
    this.stream.write(CLEAR_LINE + line.slice(0, (this.stream.columns || 80) - 1));
  };

  say(text: string): void {
    if (!this.isQuiet) this.sayAlways(text);
  }

  sayAlways(text: string): void {
    this.clearProgress();
    this.stream.write(`${terminalLines(text)}\n`);
  }

  clearProgress(): void {
    if (this.isBarShown) this.stream.write(CLEAR_LINE);
    this.isBarShown = false;
  }
}
