package dev.wardroom.monitor.search;

import dev.wardroom.contracts.search.HitKind;
import dev.wardroom.platform.search.Corpus;
import dev.wardroom.platform.storage.Row;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Runs' summaries, tasks and memories. What a run's agent said is found in its chat. */
final class MonitorCorpus implements Corpus {
    @Override
    public String query(String keys) {
        return """
                select subject, part, found.* from %s, lateral (
                    select r.project_id, m.definition ->> 'name' as title, r.summary as text, r.started_at as at
                    from run r join monitor m on m.id = r.monitor_id where part = 'RUN' and r.id = subject
                    union all
                    select project_id, title, concat_ws(': ', title, nullif(detail, '')), updated_at from task where part = 'TASK' and id = subject
                    union all
                    select project_id, key, key || ': ' || text, updated_at from memory where part = 'MEMORY' and id = subject
                    limit 1) found
                order by place
                """.formatted(keys);
    }

    @Override
    public Document document(Key key, ResultSet row) throws SQLException {
        return new Document(
                key,
                HitKind.valueOf(key.part()),
                Row.uuid(row, "project_id"),
                null,
                row.getString("title"),
                row.getString("text"),
                Row.instant(row, "at"));
    }
}
