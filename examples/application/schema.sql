-- The tables of a small application that knows nothing of matchloom. Its people are invented.
set search_path = public;

create table users (
  id bigint primary key,
  name text not null,
  password_hash text not null,
  city text,
  age integer,
  active boolean not null default true
);

create table interests (
  user_id bigint references users on delete cascade,
  interest text,
  primary key (user_id, interest)
);

create table likes (
  from_id bigint references users on delete cascade,
  to_id bigint references users on delete cascade,
  primary key (from_id, to_id)
);

create table blocks (
  from_id bigint references users on delete cascade,
  to_id bigint references users on delete cascade,
  primary key (from_id, to_id)
);

-- Mail that waits to be sent, and how far the changes of lists have been turned into mail.
create table outbox (
  user_id bigint not null references users on delete cascade,
  about_id bigint not null references users on delete cascade
);
create table feed_cursor (position bigint not null);
insert into feed_cursor values (0);

insert into users (id, name, password_hash, city, age) values
  (1, 'tidy-gecko', '!', 'Oslo', 29),
  (2, 'eager-plover', '!', 'Oslo', 31),
  (3, 'gentle-marten', '!', 'Oslo', 35),
  (4, 'brisk-heron', '!', 'Bergen', 28),
  (5, 'quiet-lynx', '!', 'Bergen', 41),
  (6, 'merry-otter', '!', 'Tromsø', 33);

insert into interests values
  (1, 'climbing'), (1, 'jazz'), (2, 'climbing'), (2, 'jazz'), (2, 'chess'), (3, 'jazz'), (3, 'baking'),
  (4, 'climbing'), (4, 'rowing'), (5, 'rowing'), (5, 'chess'), (6, 'baking'), (6, 'chess');
