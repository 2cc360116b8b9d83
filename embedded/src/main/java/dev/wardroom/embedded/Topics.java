package dev.wardroom.embedded;

import dev.wardroom.contracts.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates Wardroom's topics. */
public final class Topics {
    static final List<String> NAMES = Stream.concat(Topic.ALL.stream().map(Topic::name), Stream.of(Topic.DEAD_LETTERS))
            .toList();

    /** A topic holds only what is in flight, so a deleted chat's text does not stay in one for long. */
    private static final Map<String, String> CONFIG = Map.of(
            "max.message.bytes", String.valueOf(Topic.MAX_RECORD_BYTES),
            "retention.ms", String.valueOf(Duration.ofDays(1).toMillis()),
            "segment.ms", String.valueOf(Duration.ofHours(1).toMillis()));

    private Topics() {}

    /** Those that are missing, replicated as the broker's default says. */
    public static void create(Map<String, String> client, int partitions)
            throws ExecutionException, InterruptedException {
        List<NewTopic> topics = NAMES.stream()
                .map(name -> new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(CONFIG))
                .toList();
        try (Admin admin = Admin.create(Map.<String, Object>copyOf(client))) {
            for (KafkaFuture<Void> creation :
                    admin.createTopics(topics).values().values()) {
                try {
                    creation.get();
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof TopicExistsException)) {
                        throw e;
                    }
                }
            }
        }
    }
}
