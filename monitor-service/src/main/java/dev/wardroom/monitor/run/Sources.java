package dev.wardroom.monitor.run;

import static java.util.Objects.requireNonNull;

import dev.wardroom.monitor.connector.Reading;
import dev.wardroom.monitor.integration.App;
import dev.wardroom.monitor.integration.IntegrationStore;
import dev.wardroom.monitor.monitor.StoredMonitor;
import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.outbound.CallFailure;
import dev.wardroom.platform.secret.Sha256;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads all of a monitor's sources at once. */
@Singleton
class Sources {
    private static final Logger LOG = Logger.getLogger(Sources.class);

    /** Of all the sources together, which leaves a model with 128,000 tokens room for the rest. */
    private static final int MAX_CHARACTERS = 240_000;

    private final MonitorDatabase database;
    private final IntegrationStore integrations;

    Sources(MonitorDatabase database, IntegrationStore integrations) {
        this.database = database;
        this.integrations = integrations;
    }

    List<SourceReading> read(StoredMonitor monitor, @Nullable String payload) {
        List<UUID> ids = monitor.definition().sources();
        Map<UUID, App> apps = database.read(db -> integrations.apps(db, ids));
        List<SourceReading> readings = new ArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            ids.stream()
                    .map(id -> CompletableFuture.supplyAsync(() -> read(requireNonNull(apps.get(id))), threads))
                    .toList()
                    .forEach(reading -> readings.add(reading.join()));
        }
        if (payload != null) {
            readings.add(new SourceReading(null, "The webhook that started this run", payload, false, null));
        }
        return fit(readings);
    }

    void recordHealth(Handle db, List<SourceReading> readings) {
        readings.stream()
                .filter(reading -> reading.integrationId() != null)
                .sorted(Comparator.comparing(reading -> requireNonNull(reading.integrationId())))
                .forEach(reading ->
                        integrations.recordRead(db, requireNonNull(reading.integrationId()), reading.error()));
    }

    /** Equal only for the same definition and the same readings. */
    static String hash(StoredMonitor monitor, List<SourceReading> readings) {
        return Sha256.hex(monitor.revision() + Json.write(readings));
    }

    /** A sentence for each source that failed, or nothing. */
    static String failures(List<SourceReading> readings) {
        return readings.stream()
                .filter(reading -> reading.error() != null)
                .map(reading -> reading.name() + " could not be read: " + reading.error())
                .collect(Collectors.joining("\n\n"));
    }

    private static SourceReading read(App app) {
        try {
            Reading reading = app.read();
            return new SourceReading(app.id(), app.name(), reading.text(), reading.cut(), null);
        } catch (CallFailure failure) {
            return new SourceReading(app.id(), app.name(), null, false, failure.text());
        } catch (RuntimeException e) {
            LOG.errorf(e, "Integration %s failed in its connector", app.id());
            return new SourceReading(
                    app.id(), app.name(), null, false, "Wardroom failed while reading it. Its log has the cause.");
        }
    }

    /** Short sources are kept whole, and the long ones share what is left. */
    private static List<SourceReading> fit(List<SourceReading> readings) {
        int[] lengths = readings.stream()
                .mapToInt(reading -> reading.text() == null ? 0 : reading.text().length())
                .sorted()
                .toArray();
        int left = MAX_CHARACTERS;
        int whole = 0;
        while (whole < lengths.length && lengths[whole] <= left / (lengths.length - whole)) {
            left -= lengths[whole++];
        }
        int share = whole == lengths.length ? MAX_CHARACTERS : left / (lengths.length - whole);
        return readings.stream()
                .map(reading -> {
                    String text = reading.text();
                    return text == null || text.length() <= share
                            ? reading
                            : new SourceReading(
                                    reading.integrationId(),
                                    reading.name(),
                                    text.substring(0, Character.isLowSurrogate(text.charAt(share)) ? share - 1 : share),
                                    true,
                                    null);
                })
                .toList();
    }
}
