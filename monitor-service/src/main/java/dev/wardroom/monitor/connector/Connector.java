package dev.wardroom.monitor.connector;

import dev.wardroom.contracts.approval.ActionOutcome;
import dev.wardroom.contracts.form.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One kind of app. Forms, validation and the agent's briefing all come from what it declares. */
public interface Connector {
    /** @param description one line on what it reads and can do */
    record Declaration(
            String kind, String name, String description, List<Field> settings, List<Capability> capabilities) {}

    Declaration declaration();

    /** @throws CallFailure with the cause and its cure */
    Reading read(Connection connection);

    /** Why these settings do not let it use a capability, if they do not. */
    Optional<String> obstacle(Map<String, String> settings, String capability);

    /**
     * Sends one write, once. Only the executor calls it.
     *
     * @throws CallFailure if there was no answer
     */
    ActionOutcome perform(Connection connection, Write write);
}
