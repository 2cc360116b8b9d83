package dev.wardroom.platform.messaging;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Map;

@ConfigMapping(prefix = "wardroom.broker")
public interface BrokerSettings {
    /** Kafka's own client properties, such as {@code bootstrap.servers} and the SASL settings. */
    Map<String, String> client();

    /** Differs between replicas and lasts through a restart, so that Kafka hands back the partitions at once. */
    @WithDefault("${HOSTNAME:only}")
    String instance();
}
