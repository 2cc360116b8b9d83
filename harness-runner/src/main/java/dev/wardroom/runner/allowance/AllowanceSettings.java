package dev.wardroom.runner.allowance;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;

/** Where agents' keys are sent to ask for their allowances. Only whoever runs the runner can change that. */
@ConfigMapping(prefix = "wardroom.allowance")
public interface AllowanceSettings {
    @WithDefault("https://api.minimax.io/v1/token_plan/remains")
    URI minimaxUrl();

    @WithDefault("https://opencode.ai/zen/go/v1/usage")
    URI opencodeUrl();
}
