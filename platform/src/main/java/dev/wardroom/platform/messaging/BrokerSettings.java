package dev.wardroom.platform.messaging;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "wardroom.broker")
public interface BrokerSettings {
    String address();

    /** Its password is the secret {@code broker-USER}. */
    String user();

    @WithDefault(BrokerLogin.DEFAULT_PROTOCOL)
    String protocol();

    @WithDefault(BrokerLogin.DEFAULT_MECHANISM)
    String mechanism();

    /** Differs between replicas and lasts through a restart, so that Kafka hands back the partitions at once. */
    @WithDefault("${HOSTNAME:only}")
    String instance();
}
