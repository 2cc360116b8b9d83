package dev.wardroom.platform.messaging;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * How far a consumer has read, kept outside it so that it can be replaced. When a topic is created anew,
 * as after Kafka's data was wiped, a consumer can stop receiving without any error.
 */
final class Bookmarks {
    private final Map<TopicPartition, Long> next = new HashMap<>();
    /** Those that differed from their partition's end at the last look. */
    private final Map<TopicPartition, Long> behind = new HashMap<>();

    /** Where a new consumer starts: the first one at the end, and a later one at the start if the log is a new one. */
    Map<TopicPartition, Long> resume(Map<TopicPartition, Long> ends) {
        if (next.isEmpty()) {
            next.putAll(ends);
        } else if (shrank(ends)) {
            next.clear();
        }
        ends.keySet().forEach(partition -> next.putIfAbsent(partition, 0L));
        next.keySet().retainAll(ends.keySet());
        behind.clear();
        return Map.copyOf(next);
    }

    /** For a member of a group, whose partitions and positions the broker hands out. */
    void moveTo(Map<TopicPartition, Long> positions) {
        next.clear();
        next.putAll(positions);
    }

    void pass(ConsumerRecord<?, ?> record) {
        next.put(new TopicPartition(record.topic(), record.partition()), record.offset() + 1);
    }

    /** Whether the log is a new one, or nothing has come from a partition that had records waiting at the last look. */
    boolean stuck(Map<TopicPartition, Long> ends) {
        boolean stalled = behind.entrySet().stream().anyMatch(next.entrySet()::contains);
        behind.clear();
        behind.putAll(next);
        behind.entrySet().removeAll(ends.entrySet());
        return stalled || shrank(ends);
    }

    private boolean shrank(Map<TopicPartition, Long> ends) {
        return ends.entrySet().stream().anyMatch(end -> end.getValue() < next.getOrDefault(end.getKey(), 0L));
    }
}
