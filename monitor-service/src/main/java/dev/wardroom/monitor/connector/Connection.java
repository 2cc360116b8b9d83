package dev.wardroom.monitor.connector;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;

/** An integration's settings, secrets included. */
public record Connection(Map<String, String> settings, boolean privateAllowed) {
    public String get(String name) {
        return requireNonNull(settings.get(name), name);
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(settings.get(name));
    }

    @Override
    public String toString() {
        return "Connection" + settings.keySet();
    }
}
