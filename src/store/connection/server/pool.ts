import { untilAborted } from '../../../core/abort.js';
import type { Borrower, Connection, ListeningConnection } from '../database.js';
import type { Shares } from '../shares.js';
import type { Server } from './server.js';
import { CANCEL_MS, type Purpose } from './session-settings.js';
import { ServerSession, type Watchdog } from './session.js';
import { loss } from './socket-faults.js';

const IDLE_MS = 10_000;

/** Connections of one purpose. `shares` says who may have one. */
export class Pool {
  private readonly sessions = new Set<ServerSession>();
  private idle: { session: ServerSession; timer: NodeJS.Timeout }[] = [];
  private isClosed = false;

  constructor(
    private readonly server: Server,
    private readonly purpose: Purpose,
    private readonly shares: Shares,
    private readonly watchdog: Watchdog,
  ) {}

  async connect(borrower: Borrower = {}): Promise<ListeningConnection> {
    const handBack = await this.shares.take(borrower);
    const idle = this.takeIdle();
    if (idle) return this.lend(idle, handBack);

    const opening = this.open().then((session) => this.lend(session, handBack));
    opening.catch(handBack);
    const { signal } = borrower;
    if (!signal) return opening;
    return untilAborted(opening, signal).catch((error: unknown) => {
      opening.then((unwanted: Connection) => unwanted.release()).catch(() => {});
      throw error;
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.sessions].map((session) => this.discard(session)));
  }

  private takeIdle(): ServerSession | undefined {
    for (let idle; (idle = this.idle.pop());) {
      clearTimeout(idle.timer);
      if (idle.session.isUsable) return idle.session;
      void this.discard(idle.session);
    }
    return undefined;
  }

  private async open(): Promise<ServerSession> {
    const { server } = this;
    if (this.isClosed) throw loss(server.place, new Error('it was closed'));
    const { client, backend } = await server.connect(this.purpose);
    const session = new ServerSession(client, backend, server.place, this.watchdog);
    this.sessions.add(session);
    if (this.isClosed) await this.discard(session);
    return session;
  }

  private lend(session: ServerSession, handBack: () => void): ListeningConnection {
    let isLent = true;
    return {
      events: session.events,
      query: (sql, parameters) => session.query(sql, parameters),
      copyIn: (target, data) => session.copyIn(target, data),
      copyOut: (select) => session.copyOut(select),
      release: (broken) => {
        if (!isLent) return;
        isLent = false;
        const { isBusy } = session;
        if (broken || isBusy || !session.isUsable) void this.discard(session);
        else this.idle.push({ session, timer: setTimeout(() => void this.discard(session), IDLE_MS) });
        // Until the server has stopped the statement, its process still counts against the borrower.
        if (isBusy && !this.isClosed) setTimeout(handBack, CANCEL_MS).unref();
        else handBack();
      },
    };
  }

  private discard(session: ServerSession): Promise<void> {
    clearTimeout(this.idle.find((idle) => idle.session === session)?.timer);
    this.idle = this.idle.filter((idle) => idle.session !== session);
    return this.sessions.delete(session) ? session.close() : Promise.resolve();
  }
}
