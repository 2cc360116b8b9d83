create table member (
    id uuid primary key,
    name text not null,
    role text not null
);
create unique index one_owner on member (role) where role = 'OWNER';
insert into member (id, name, role) values (gen_random_uuid(), 'Owner', 'OWNER');

-- Only hashes are kept, so a copy of the database signs nobody in.
create table credential (
    hash bytea primary key,
    kind text not null,
    member_id uuid not null references member on delete cascade,
    expires_at timestamptz not null
);
