import pg from 'pg';
import { readOnlyError } from '../faults.js';
import { type Address, readAddress } from './address.js';
import { PARSERS } from './parsers.js';
import { refuseSharedSessions } from './pooler.js';
import { type Backend, type Purpose, setUpSession } from './session-settings.js';
import { lacksTls, refusal, Silence } from './socket-faults.js';

/** Makes connections to one server. */
export class Server {
  private readonly address: Address;
  /** The sockets of the connections that are being made. */
  private readonly dialling = new Set<pg.Client[]>();
  private keepsSessions = false;

  constructor(
    url: string,
    readonly connectSeconds: number,
  ) {
    this.address = readAddress(url);
  }

  get place(): string {
    return this.address.place;
  }

  /** A client whose session is set up, within the connect timeout. */
  async connect(purpose: Purpose): Promise<{ client: pg.Client; backend: Backend }> {
    const clients: pg.Client[] = [];
    const deadline = setTimeout(() => hangUp(clients, new Silence(this.connectSeconds)), this.connectSeconds * 1000);
    this.dialling.add(clients);
    try {
      const client = await this.dial(purpose, clients);
      if (!this.keepsSessions) await refuseSharedSessions(client, () => this.dial(purpose, clients));
      this.keepsSessions = true;
      const backend = await setUpSession(client, purpose);
      if (backend.isReadOnly && purpose.needsPrimary) throw readOnlyError();
      return { client, backend };
    } catch (error) {
      hangUp(clients);
      throw refusal(this.place, error);
    } finally {
      clearTimeout(deadline);
      this.dialling.delete(clients);
    }
  }

  stopDialling(): void {
    for (const clients of this.dialling) hangUp(clients);
  }

  private async dial(purpose: Purpose, clients: pg.Client[], url = this.address.url): Promise<pg.Client> {
    const client = new pg.Client({
      connectionString: url,
      fallback_application_name: purpose.applicationName,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      types: PARSERS,
    });
    // Unheard, the event of a connection that dies would end the process.
    clients.push(client.on('error', () => {}));
    try {
      await client.connect();
      return client;
    } catch (error) {
      const { plainUrl } = this.address;
      if (!plainUrl || !lacksTls(error)) throw error;
      return this.dial(purpose, clients, plainUrl);
    }
  }
}

function hangUp(clients: pg.Client[], reason?: Error): void {
  for (const client of clients) client.connection.stream.destroy(reason);
}
