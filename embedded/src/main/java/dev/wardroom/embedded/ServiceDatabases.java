package dev.wardroom.embedded;

import dev.wardroom.contracts.Service;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each service that stores anything a role of its own, which owns one schema and can read no other. */
public final class ServiceDatabases {
    private static final List<Service> SERVICES = List.of(Service.GATEWAY, Service.SESSION, Service.APPROVAL);

    private ServiceDatabases() {}

    /**
     * @param password letters and digits
     * @return the Quarkus settings that connect the services
     */
    public static Map<String, String> prepare(Connection admin, String jdbcUrl, String password) throws SQLException {
        Map<String, String> settings = new HashMap<>();
        for (Service service : SERVICES) {
            String role = "wardroom_" + service.id();
            try (Statement statement = admin.createStatement()) {
                statement.execute("""
                        do $$ begin
                            if not exists (select from pg_roles where rolname = '%1$s') then
                                create role %1$s login password '%3$s';
                                create schema "%2$s" authorization %1$s;
                                alter role %1$s set search_path = "%2$s";
                            end if;
                        end $$
                        """.formatted(role, service.id(), password));
            }
            String prefix = "quarkus.datasource." + service.id() + ".";
            settings.putAll(
                    Map.of(prefix + "jdbc.url", jdbcUrl, prefix + "username", role, prefix + "password", password));
        }
        return settings;
    }
}
