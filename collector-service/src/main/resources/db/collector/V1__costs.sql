-- A copy of what session-service has counted. It outlives the projects, agents and monitors that it names.
create table spend (
    quarter timestamptz not null,
    project_id uuid not null,
    project_name text not null,
    agent_id uuid not null,
    agent_name text not null,
    monitor_id uuid,
    monitor_name text,
    tokens bigint,
    cost_usd numeric,
    unique nulls not distinct (quarter, project_id, agent_id, monitor_id)
);

create table budget (
    id uuid primary key,
    cap json not null,
    created_at timestamptz not null default now()
);

-- The last time that an agent on a host was asked for its allowances.
create table allowance (
    agent_id uuid not null,
    host_id uuid not null,
    revision bigint,
    probe json,
    asking_until timestamptz not null,
    primary key (agent_id, host_id)
);

-- One row: which replica takes the next census is settled here, and the last one is kept.
create unlogged table round (
    only_row boolean primary key default true check (only_row),
    claimed_at timestamptz not null,
    taken_at timestamptz,
    census json,
    figures json
);

-- The highest reading in each step of each span, kept for as long as the span.
create table usage (
    span text not null,
    at timestamptz not null,
    host_id uuid not null,
    part text not null,
    chat_id uuid,
    program text,
    cpu_percent float8,
    memory_bytes bigint,
    unique nulls not distinct (span, part, at, host_id, chat_id, program)
);
