package dev.wardroom.testkit;

import static org.awaitility.Awaitility.await;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.Topic;
import dev.wardroom.platform.messaging.Broker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** Keeps every record that a topic gets from now on. */
public final class TopicProbe<T> {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<T> records = new CopyOnWriteArrayList<>();

    public TopicProbe(Broker broker, Topic<T> topic) {
        broker.follow(Service.GATEWAY, topic, records::addAll).join();
    }

    public List<T> all() {
        return List.copyOf(records);
    }

    /** Waits for the first record that matches, which may have arrived already. */
    public T first(Predicate<T> wanted) {
        return await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .until(() -> records.stream().filter(wanted).findFirst(), Optional::isPresent)
                .orElseThrow();
    }
}
