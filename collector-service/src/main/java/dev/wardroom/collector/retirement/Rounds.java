package dev.wardroom.collector.retirement;

import dev.wardroom.collector.CollectorSettings;
import dev.wardroom.collector.storage.CollectorDatabase;
import dev.wardroom.collector.usage.UsageStore;
import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.resources.Census;
import dev.wardroom.contracts.resources.Retirement;
import dev.wardroom.platform.http.ServiceClient;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.schedule.Ticker;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Instant;
import java.util.List;

/** Takes a census, retires what is due, and records what is used. Replicas take turns, and a repeat would do no harm. */
@Singleton
class Rounds {
    private static final Claims ITSELF = Claims.itself(Service.COLLECTOR, Service.SESSION);

    private final CollectorDatabase database;
    private final ServiceClient client;
    private final URI origin;
    private final RetirementPolicy policy;
    private final Ticker ticker;

    Rounds(CollectorDatabase database, ServiceClient client, CollectorSettings settings, RetirementPolicy policy) {
        this.database = database;
        this.client = client;
        this.origin = settings.sessionUrl();
        this.policy = policy;
        this.ticker = new Ticker("Taking a census", policy.round(), this::round);
    }

    @Produces
    @Singleton
    static RetirementPolicy policy(CollectorSettings settings) {
        return new RetirementPolicy(settings.idleAfter(), settings.memoryReserve());
    }

    void start(@Observes StartupEvent event) {
        // Observing the start is what creates this bean, and with it the ticker.
    }

    void stop(@Observes ShutdownEvent event) {
        ticker.close();
    }

    private void round() {
        if (!claim()) {
            return;
        }
        Census census = client.get(origin, ITSELF, "/runtimes", Census.class);
        List<Retirement> due = census.hosts().stream()
                .flatMap(host -> policy.decide(host).stream())
                .toList();
        if (!due.isEmpty()) {
            client.post(origin, ITSELF, "/runtimes/retirements", due);
        }
        database.write(db -> UsageStore.record(db, census, Instant.now()));
    }

    /** A little under a round, so that the replica that took the last one is never too early for the next. */
    private boolean claim() {
        return database.read(db -> db.execute("""
                insert into round (claimed_at) values (now())
                on conflict (only_row) do update set claimed_at = now() where round.claimed_at <= now() - ? * 0.8
                """, policy.round())) == 1;
    }
}
