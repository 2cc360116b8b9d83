package dev.wardroom.platform.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.Topic;
import dev.wardroom.platform.http.RequestId;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jboss.logging.Logger;

/** One consumer and its thread. The handler runs on that thread, so an offset is committed only after its work. */
final class Subscription<T> {
    private static final Logger LOG = Logger.getLogger(Subscription.class);
    private static final Duration POLL = Duration.ofSeconds(10);
    private static final int MAX_REQUEST_IDS = 8;
    private static final Duration PAUSE = Duration.ofMillis(250);

    /** A broker that has lost its topics or ACLs keeps the connection, and refuses a poll more often than this. */
    private static final Duration FAILURE_MEMORY = Duration.ofSeconds(3);

    /** The SQLSTATE classes that blame the statement or its data, so that no wait would help. */
    private static final Set<String> PERMANENT = Set.of("21", "22", "23", "42", "54");

    enum Start {
        COMMITTED,
        END
    }

    final Service service;
    final TopicMeters meters;

    private final Broker broker;
    private final Supplier<KafkaConsumer<byte[], byte[]>> consumers;
    private final Topic<T> topic;
    private final Start start;
    private final Consumer<List<T>> handler;
    private final CompletableFuture<Void> listening = new CompletableFuture<>();
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread;
    private final Bookmarks bookmarks = new Bookmarks();
    private volatile KafkaConsumer<byte[], byte[]> consumer;
    private volatile Instant failedAt = Instant.MIN;
    private long lookedAt = System.nanoTime();

    Subscription(
            Broker broker,
            Service service,
            Supplier<KafkaConsumer<byte[], byte[]>> consumers,
            Topic<T> topic,
            Start start,
            Consumer<List<T>> handler) {
        this.broker = broker;
        this.service = service;
        this.meters = new TopicMeters(service, topic, start == Start.COMMITTED);
        this.consumers = consumers;
        this.consumer = consumers.get();
        this.topic = topic;
        this.start = start;
        this.handler = handler;
        this.thread = Thread.ofPlatform().name(topic.name()).daemon().unstarted(this::run);
    }

    void start() {
        thread.start();
    }

    CompletableFuture<Void> listening() {
        return listening;
    }

    /** The consumer's metrics are the one part of it that another thread may read. */
    boolean connected() {
        return listening.isDone()
                && thread.isAlive()
                && failedAt.plus(FAILURE_MEMORY).isBefore(Instant.now())
                && consumer.metrics().entrySet().stream()
                        .anyMatch(metric -> metric.getKey().name().equals("connection-count")
                                && (double) metric.getValue().metricValue() > 0);
    }

    void stop() {
        stopping.countDown();
        consumer.wakeup();
    }

    void awaitStop() {
        try {
            thread.join(Duration.ofSeconds(3));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        boolean joined = false;
        boolean spoilt = false;
        while (stopping.getCount() > 0) {
            try {
                if (spoilt) {
                    replaceConsumer();
                    joined = false;
                    spoilt = false;
                }
                joined = joined || join();
                if (joined) {
                    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
                    consumer.poll(POLL).forEach(records::add);
                    meters.lag.set(records.size() + unread());
                    RequestId.set(requestIds(records));
                    if (!deliver(records)) {
                        // Left open: closing would commit the offsets of records that were not handled.
                        return;
                    }
                    meters.lag.addAndGet(-records.size());
                    long now = System.currentTimeMillis();
                    records.forEach(record -> meters.delay.record(now - record.timestamp(), TimeUnit.MILLISECONDS));
                    spoilt = stuckAfter(records);
                }
            } catch (WakeupException e) {
                LOG.debugf("Leaving %s", topic.name());
            } catch (RuntimeException e) {
                LOG.warnf("Cannot read %s: %s", topic.name(), e);
                failedAt = Instant.now();
                spoilt = true;
                pause();
            }
        }
        consumer.close(CloseOptions.timeout(Duration.ofMillis(300)));
    }

    private boolean stuckAfter(List<ConsumerRecord<byte[], byte[]>> records) {
        records.forEach(bookmarks::pass);
        if (System.nanoTime() - lookedAt < POLL.toNanos()) {
            return false;
        }
        lookedAt = System.nanoTime();
        if (start == Start.COMMITTED) {
            bookmarks.moveTo(consumer.assignment().stream()
                    .collect(
                            Collectors.toMap(partition -> partition, partition -> consumer.position(partition, POLL))));
        }
        return bookmarks.stuck(consumer.endOffsets(consumer.assignment(), POLL));
    }

    private void replaceConsumer() {
        KafkaConsumer<byte[], byte[]> old = consumer;
        consumer = consumers.get();
        lookedAt = System.nanoTime();
        old.close(CloseOptions.timeout(Duration.ZERO));
    }

    private long unread() {
        return consumer.assignment().stream()
                .mapToLong(partition -> consumer.currentLag(partition).orElse(0))
                .sum();
    }

    /** A batch is handled as one, so its log lines name each request in it. */
    private static String requestIds(List<ConsumerRecord<byte[], byte[]>> records) {
        return records.stream()
                .map(record -> record.headers().lastHeader(RequestId.HEADER))
                .filter(Objects::nonNull)
                .map(header -> new String(header.value(), UTF_8))
                .distinct()
                .limit(MAX_REQUEST_IDS)
                .collect(Collectors.joining(","));
    }

    private boolean join() {
        if (start == Start.COMMITTED) {
            consumer.subscribe(List.of(topic.name()), new ConsumerRebalanceListener() {
                @Override
                public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                    listening.complete(null);
                }

                @Override
                public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
            });
            return true;
        }
        List<TopicPartition> partitions = consumer.partitionsFor(topic.name()).stream()
                .map(partition -> new TopicPartition(topic.name(), partition.partition()))
                .toList();
        if (partitions.isEmpty()) {
            pause();
            return false;
        }
        consumer.assign(partitions);
        bookmarks.resume(consumer.endOffsets(partitions)).forEach(consumer::seek);
        listening.complete(null);
        return true;
    }

    /** False if the service stopped before every record was handled. */
    private boolean deliver(List<ConsumerRecord<byte[], byte[]>> records) {
        for (int attempt = 0; !records.isEmpty(); attempt++) {
            try {
                handler.accept(records.stream()
                        .flatMap(record -> broker.codec.decode(topic, record.value()).stream())
                        .toList());
                return true;
            } catch (RuntimeException e) {
                if (!isOutage(e)) {
                    // One at a time, so that only the record at fault is set aside.
                    return records.size() > 1
                            ? records.stream().allMatch(record -> deliver(List.of(record)))
                            : setAside(records.getFirst(), e);
                }
                if (attempt == 0) {
                    LOG.warnf("Waiting for the database to handle %s: %s", topic.name(), e.getMessage());
                }
                if (!pause()) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean setAside(ConsumerRecord<byte[], byte[]> record, RuntimeException cause) {
        String origin = record.topic() + "/" + record.partition() + "/" + record.offset();
        meters.deadLetters.increment();
        LOG.errorf(cause, "Moving %s to %s", origin, Topic.DEAD_LETTERS);
        while (!broker.send(Topic.DEAD_LETTERS, origin, record.value())
                .handle((_, failure) -> failure == null)
                .join()) {
            if (!pause()) {
                return false;
            }
        }
        return true;
    }

    private static boolean isOutage(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return sql.getSQLState() == null
                        || !PERMANENT.contains(sql.getSQLState().substring(0, 2));
            }
        }
        return false;
    }

    /** False if the service is stopping. */
    private boolean pause() {
        try {
            return !stopping.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            stopping.countDown();
            return false;
        }
    }
}
