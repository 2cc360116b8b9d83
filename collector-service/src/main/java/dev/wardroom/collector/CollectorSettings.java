package dev.wardroom.collector;

import io.smallrye.config.ConfigMapping;
import java.net.URI;

@ConfigMapping(prefix = "wardroom.collection")
public interface CollectorSettings {
    URI sessionUrl();
}
