create table approval (
    id uuid primary key,
    position bigint generated always as identity unique,
    chat_id uuid not null,
    project_id uuid not null,
    request json not null,
    revision int not null default 1,
    status text not null,
    decision json,
    outcome json,
    created_at timestamptz not null default now(),
    decided_at timestamptz
);
create index on approval (status, position);
create index on approval (chat_id);

create table rule (
    id uuid primary key,
    position bigint generated always as identity unique,
    project_id uuid not null,
    fingerprint text not null,
    request json not null,
    creator_id uuid not null,
    creator text not null,
    created_at timestamptz not null default now(),
    unique (project_id, fingerprint)
);

-- Rows are only ever added, and outlive the chats and projects that they name.
create table audit (
    id uuid primary key,
    position bigint generated always as identity unique,
    at timestamptz not null default now(),
    actor_id uuid,
    actor text not null,
    action text not null,
    project_id uuid not null,
    chat_id uuid,
    request json not null,
    reason text
);

create table outbox (
    id bigint generated always as identity primary key,
    topic text not null,
    key text not null,
    value bytea not null,
    request_id text,
    at timestamptz not null default now()
);
