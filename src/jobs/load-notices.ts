import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PgPool } from 'bullmq';
import { loadAhead } from '../cycle/sharing/join-work.js';
import type { LoadNotice } from '../cycle/sharing/sharing.js';
import { untilAborted } from '../cycle/supervisor.js';
import { type JobParts, observed } from './job-parts.js';

const CHANNEL = 'matchloom_loads';
const RECONNECT_MS = 1000;

/** Whether a cycle is shared is known only once its group is loaded. This usual cost of a pair foretells it. */
const SECONDS_A_PAIR = 1e-9;

/**
 * Tells every other worker that a large group is being loaded, so that they load it at the same time. A job would reach
 * only one of them. A notice that is lost costs only time: a worker then loads the group with its first chunk.
 */
export class LoadNotices {
  private readonly sender = randomUUID();

  constructor(
    private readonly pool: PgPool,
    private readonly parts: JobParts,
  ) {}

  send(notice: LoadNotice, domainId: string): void {
    if (notice.nodes ** 2 * SECONDS_A_PAIR <= this.parts.settings.shareAbove) return;
    const payload = JSON.stringify({ notice, domainId, sender: this.sender });
    this.pool.query('select pg_notify($1, $2)', [CHANNEL, payload]).catch(() => {});
  }

  /** Until the process drains. */
  async listen(isFree: () => boolean): Promise<void> {
    const { draining } = this.parts;
    while (!draining.aborted) {
      await this.listenUntilCutOff(isFree).catch(() => {});
      await sleep(RECONNECT_MS, undefined, { signal: draining }).catch(() => {});
    }
  }

  private async listenUntilCutOff(isFree: () => boolean): Promise<void> {
    const { draining, logger } = this.parts;
    const client = await this.pool.connect();
    try {
      const cutOff = new Promise((resolve) => client.on('error', resolve));
      client.on('notification', ({ payload = '' }) => {
        if (isFree()) this.load(payload).catch((err: unknown) => logger.debug({ err }, 'Loading ahead failed.'));
      });
      await client.query(`listen ${CHANNEL}`);
      await untilAborted(cutOff, draining);
    } finally {
      client.release(true);
    }
  }

  private async load(payload: string): Promise<void> {
    const { notice, domainId, sender } = JSON.parse(payload) as {
      notice: LoadNotice;
      domainId: string;
      sender: string;
    };
    if (sender === this.sender) return;
    const { cycleId, groupId } = notice.lease;
    const logger = this.parts.logger.child({ cycleId, groupId, domainId });
    await loadAhead(notice, observed(this.parts, logger), this.parts.draining);
    logger.debug('The group is loaded ahead of its chunks.');
  }
}
