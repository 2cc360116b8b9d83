package dev.wardroom.platform.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.ServiceHealth;
import dev.wardroom.contracts.ServiceHealth.HealthCheckResult;
import dev.wardroom.platform.messaging.Broker;
import java.util.List;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** Takes the readings of a service that has a database. */
public record Vitals(
        Service service,
        Broker broker,
        Database database,
        @Nullable Outbox outbox) {
    public ServiceHealth read() {
        boolean stores = true;
        Double outboxAge = null;
        try {
            database.read(db -> db.execute("select"));
            outboxAge = outbox == null ? null : outbox.ageSeconds();
        } catch (JdbiException e) {
            stores = false;
        }
        boolean listens = broker.listening();
        List<HealthCheckResult> checks =
                List.of(new HealthCheckResult("PostgreSQL", stores), new HealthCheckResult("Kafka", listens));
        String problem = !stores ? "It cannot reach PostgreSQL." : !listens ? "It cannot reach Kafka." : null;
        return new ServiceHealth(
                service,
                problem == null,
                problem,
                checks,
                listens ? broker.lag(service) : null,
                outboxAge,
                broker.deadLetters(service));
    }
}
