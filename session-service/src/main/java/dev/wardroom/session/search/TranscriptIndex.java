package dev.wardroom.session.search;

import dev.wardroom.platform.search.SearchIndex;
import dev.wardroom.session.storage.SessionDatabase;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

@Singleton
@Startup
class TranscriptIndex extends SearchIndex {
    TranscriptIndex(SessionDatabase database) {
        super(database, new ItemCorpus());
    }

    void stop(@Observes ShutdownEvent event) {
        close();
    }
}
