/** What users and their applications write. Ids compare by their bytes, so that every database orders them alike. */
export const PUBLIC_TABLES = String.raw`
create table matchloom.domains (
  id uuid primary key default gen_random_uuid(),
  name text collate "C" not null unique,
  active boolean not null default true,
  created_at timestamptz not null default now()
);

create table matchloom.groups (
  id uuid primary key default gen_random_uuid(),
  domain_id uuid not null references matchloom.domains on delete cascade,
  name text collate "C" not null,
  -- The model as the user gave it. The type json keeps the order of its keys.
  model json not null default '{}',
  preset text not null default 'compatibility',
  -- By side, the column that held the ids in the last file imported.
  id_columns json not null default '{}',
  -- Raised by a trigger when what decides the fit changes.
  model_version integer not null default 1,
  -- Whether a right file was imported, which makes a group bipartite even while that side is empty.
  has_right_file boolean not null default false,
  created_at timestamptz not null default now(),
  unique (domain_id, name)
);

create table matchloom.nodes (
  group_id uuid not null references matchloom.groups on delete cascade,
  side text collate "C" not null default 'left',
  reference_id text collate "C" not null,
  metadata jsonb not null default '{}',
  created_at timestamptz not null default now(),
  primary key (group_id, side, reference_id),
  constraint side_is_left_or_right check (side in ('left', 'right')),
  constraint id_is_not_blank check (btrim(reference_id, E' \t\n\r\f\x0b') <> ''),
  constraint id_is_at_most_512_bytes check (octet_length(reference_id) <= 512),
  constraint metadata_is_an_object check (jsonb_typeof(metadata) = 'object'),
  constraint metadata_is_at_most_1_mib check (octet_length(metadata::text) <= 1048576)
);

create table matchloom.exclusions (
  group_id uuid not null references matchloom.groups on delete cascade,
  reference_id text collate "C" not null,
  matched_reference_id text collate "C" not null,
  primary key (group_id, reference_id, matched_reference_id),
  constraint ids_are_not_blank
    check (btrim(reference_id, E' \t\n\r\f\x0b') <> '' and btrim(matched_reference_id, E' \t\n\r\f\x0b') <> ''),
  constraint ids_are_at_most_512_bytes
    check (octet_length(reference_id) <= 512 and octet_length(matched_reference_id) <= 512)
);

-- Revoked keys are kept: a server that has ever had a key always needs one.
create table matchloom.api_keys (
  id uuid primary key default gen_random_uuid(),
  domain_id uuid not null references matchloom.domains,
  -- The key's first characters, by which its owner can tell it from others.
  prefix text not null,
  hash bytea not null unique,
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);
`;
