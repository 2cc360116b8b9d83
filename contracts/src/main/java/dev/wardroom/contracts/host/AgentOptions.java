package dev.wardroom.contracts.host;

import dev.wardroom.contracts.chat.PermissionMode;
import java.util.List;

/** What an agent's CLI says it offers. */
public record AgentOptions(
        List<ModelOption> models,
        List<PermissionMode> permissionModes,
        boolean images,
        List<HarnessCapability> capabilities) {}
