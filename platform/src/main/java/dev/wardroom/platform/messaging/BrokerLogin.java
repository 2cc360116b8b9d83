package dev.wardroom.platform.messaging;

import dev.wardroom.platform.secret.Secrets;
import java.util.Map;

/** How a client reaches Kafka. */
public record BrokerLogin(String address, String protocol, String mechanism, String user) {
    public static final String DEFAULT_PROTOCOL = "SASL_PLAINTEXT";
    public static final String DEFAULT_MECHANISM = "PLAIN";

    public Map<String, String> properties(Secrets secrets) {
        String module = mechanism.startsWith("SCRAM") ? "scram.ScramLoginModule" : "plain.PlainLoginModule";
        String password = secrets.get("broker-" + user).replace("\\", "\\\\").replace("\"", "\\\"");
        return Map.of(
                "bootstrap.servers", address,
                "security.protocol", protocol,
                "sasl.mechanism", mechanism,
                "sasl.jaas.config",
                        "org.apache.kafka.common.security.%s required username=\"%s\" password=\"%s\";"
                                .formatted(module, user, password));
    }
}
