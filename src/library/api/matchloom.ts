import type { Scope } from '../../core/scopes.js';
import type { DumpSource, LoadOptions, LoadReport } from './dumps.js';
import type { CycleOptions, Group } from './group.js';
import type { CycleResult, Domain, GroupStatus, Key } from './records.js';
import type { Service, ServiceOptions } from './service.js';

export interface DomainOption {
  /** Default `default`. */
  domain?: string;
}

export interface ScopeOptions extends DomainOption {
  /** When it aborts, the calls in hand stop waiting for the database, roll back, and reject with its reason. */
  signal?: AbortSignal;
}

/** An open database of stored groups. */
export interface Matchloom {
  /** Names a group, which need not exist yet. It asks nothing of the database. */
  group(name: string, options?: ScopeOptions): Group;
  /** The groups of one domain, by name. */
  groups(options?: ScopeOptions): Promise<GroupStatus[]>;
  /** Runs a cycle for each group of one domain in turn. One that fails is yielded as `failed`, and stops no other. */
  cycleAll(options?: DomainOption & CycleOptions): AsyncIterable<CycleResult>;
  /** As a group's `dump`, for all the groups of a domain, as of one moment. */
  dump(options?: ScopeOptions): AsyncIterable<Uint8Array>;
  /** Stores the groups of a dump, all or nothing. It refuses one that exists. The next cycle makes the lists. */
  load(dump: DumpSource, options?: LoadOptions): Promise<LoadReport[]>;
  readonly domains: Domains;
  readonly keys: Keys;
  /** Waits for nothing: stop or await running calls first. */
  close(): Promise<void>;

  /** @internal Rejects unless the database answers. */
  checkReady(): Promise<void>;
  /** @internal A scheduler and a worker on this database, not yet started. */
  openService(options: ServiceOptions): Promise<Service>;
}

export interface Domains {
  list(): Promise<Domain[]>;
  get(name: string): Promise<Domain>;
  /** Makes the domain, unless it exists. `active` pauses or resumes it. */
  create(name: string, options?: { active?: boolean }): Promise<Domain & { created: boolean }>;
  /** Stops the domain's scheduled cycles. Reads, writes and cycles that are asked for go on. */
  pause(name: string): Promise<void>;
  resume(name: string): Promise<void>;
  /** Deletes the domain with its keys and groups. The keys go first. If it is cut short, call it again. */
  drop(name: string): Promise<void>;
}

/** Bearer keys of the HTTP API. Each opens one domain. */
export interface Keys {
  /** Makes the domain if need be. Only a hash of `secret` is stored, so it cannot be shown again. The default scope is `admin`. */
  create(domain: string, options?: { scope?: Scope }): Promise<Key & { secret: string }>;
  /** Of one domain, or of all. */
  list(domain?: string): Promise<Key[]>;
  /** Takes a key's id, prefix or secret, and gives the key as revoked. With `domain`, it finds no key of another. */
  revoke(key: string, options?: { domain?: string }): Promise<Key>;

  /** @internal The key with this secret, unless there is none or it is revoked. */
  authenticate(secret: string): Promise<Key | undefined>;
}
