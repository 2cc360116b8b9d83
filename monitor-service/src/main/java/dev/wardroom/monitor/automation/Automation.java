package dev.wardroom.monitor.automation;

import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The one switch. While it is paused, nothing happens that no person has just asked for.
 *
 * @param reason set if no person paused it
 */
public record Automation(boolean paused, @Nullable String reason) {
    public static Automation current(Handle db) {
        return db.select("select * from automation")
                .map((row, _) -> new Automation(row.getBoolean("paused"), row.getString("reason")))
                .one();
    }
}
