package dev.wardroom.standalone;

import dev.wardroom.platform.messaging.BrokerLogin;
import dev.wardroom.platform.secret.Secrets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** The PostgreSQL, Kafka and secrets of separate services, as the tools container is told of them. */
public final class Deployment {
    private Deployment() {}

    public static Path secretsFolder() {
        return Environment.workingFolder()
                .resolve(Environment.variable("WARDROOM_SECRETS").orElse("/run/secrets/wardroom"));
    }

    public static Secrets secrets() {
        return new Secrets(secretsFolder());
    }

    /** As its administrator. */
    public static Connection database() throws SQLException {
        String user = Environment.variable("WARDROOM_DATABASE_ADMIN").orElse("postgres");
        return DriverManager.getConnection(
                required("WARDROOM_DATABASE_URL"), user, secrets().get(Secrets.DATABASE_ADMIN));
    }

    /** Kafka's client properties. */
    public static Map<String, String> broker() {
        return new BrokerLogin(
                        required("WARDROOM_BROKER_ADDRESS"),
                        Environment.variable("WARDROOM_BROKER_PROTOCOL").orElse(BrokerLogin.DEFAULT_PROTOCOL),
                        Environment.variable("WARDROOM_BROKER_MECHANISM").orElse(BrokerLogin.DEFAULT_MECHANISM),
                        Environment.variable("WARDROOM_BROKER_USER").orElse("admin"))
                .properties(secrets());
    }

    public static String required(String name) {
        return Environment.variable(name)
                .orElseThrow(() -> new Refusal(name + " is not set. This command is for separate services."));
    }
}
