package dev.wardroom.monitor.search;

import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.search.SearchIndex;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

@Singleton
@Startup
class MonitorIndex extends SearchIndex {
    MonitorIndex(MonitorDatabase database) {
        super(database, new MonitorCorpus());
    }

    void stop(@Observes ShutdownEvent event) {
        close();
    }
}
