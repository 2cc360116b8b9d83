package dev.wardroom.platform.storage;

import java.sql.Types;
import java.time.Duration;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.postgresql.util.PGInterval;

/** Binds a duration as an interval. */
final class Intervals extends AbstractArgumentFactory<Duration> {
    Intervals() {
        super(Types.OTHER);
    }

    @Override
    protected Argument build(Duration value, ConfigRegistry config) {
        return (position, statement, _) ->
                statement.setObject(position, new PGInterval(0, 0, 0, 0, 0, value.toMillis() / 1000.0));
    }
}
