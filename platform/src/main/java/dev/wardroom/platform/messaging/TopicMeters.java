package dev.wardroom.platform.messaging;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.Topic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** How one service is keeping up with one topic. */
final class TopicMeters {
    final AtomicLong lag = new AtomicLong();
    final Counter deadLetters;
    final Timer delay;

    /** @param shared whether its replicas share the topic, or each reads all of it. A service may do both */
    TopicMeters(Service service, Topic<?> topic, boolean shared) {
        Tags tags = Tags.of("service", service.id(), "topic", topic.name(), "via", shared ? "group" : "replica");
        Metrics.gauge("wardroom.consumer.lag", tags, lag);
        deadLetters = Metrics.counter("wardroom.dead.letters", tags);
        delay = Timer.builder("wardroom.topic.delay")
                .description("From a record being sent to its having been handled")
                .tags(tags)
                .serviceLevelObjectives(LongStream.of(1, 2, 4, 8, 16, 64, 250, 1000, 10_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(Metrics.globalRegistry);
    }
}
