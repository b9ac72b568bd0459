import { onTestFinished } from 'vitest';
import { resolveSettings, type Settings } from '../../src/core/settings.js';
import { open } from '../../src/index.js';
import { openDatabase } from '../../src/store/open-database.js';
import { AS_ADMIN, type Cluster, type ServiceProcess } from '../service/cluster.js';

export async function openForTest(settings: Partial<Settings>) {
  const loom = await open({ threads: 1, ...settings });
  onTestFinished(() => loom.close());
  return loom;
}

export async function databaseForTest(settings: Partial<Settings>) {
  const database = await openDatabase(resolveSettings(settings, {}));
  onTestFinished(() => database.close());
  return database;
}

/** The status of an answer, and the code of a problem. */
export async function ask({ url }: ServiceProcess, method: string, path: string, signal?: AbortSignal) {
  const body = method === 'PUT' ? JSON.stringify({ metadata: { age: Math.random() } }) : undefined;
  const headers = { ...AS_ADMIN, ...(body && { 'content-type': 'application/json' }) };
  const answer = await fetch(url + (path.startsWith('/') ? path : `/v1/domains/${path}`), {
    method,
    headers,
    body,
    signal,
  });
  const { code } = (await answer.json()) as { code?: string };
  return code ? `${answer.status} ${code}` : String(answer.status);
}

export async function waitingForLocks(cluster: Cluster) {
  const waiting = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  return (await cluster.sql(waiting)).length;
}
