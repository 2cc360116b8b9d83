package dev.wardroom.contracts.host;

import dev.wardroom.contracts.chat.PermissionMode;
import java.util.Optional;

/**
 * Says that a host shares its machine with the server's state, and does not hide it from agents.
 *
 * @param reason why not, and what would mend it
 * @param accepted whether the owner has chosen this. Until then, the unattended modes are off
 */
public record MissingSandbox(String reason, boolean accepted) {
    public static final String REFUSAL_CODE = "sandbox_missing";

    /** Why a chat cannot use this mode, if it cannot. */
    public Optional<String> refusalOf(PermissionMode mode) {
        boolean unattended = switch (mode) {
            case FULL, ACCEPT_EDITS -> true;
            case ASK, PLAN -> false;
        };
        return unattended && !accepted
                ? Optional.of("Full access and Accept edits are switched off, because agents on this host could read"
                        + " Wardroom's keys and data. " + reason + " To allow these modes anyway, start Wardroom with"
                        + " WARDROOM_SANDBOX=off. Until then, choose Ask first or Plan.")
                : Optional.empty();
    }
}
