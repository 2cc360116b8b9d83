package dev.wardroom.platform.outbound;

import static java.util.Objects.requireNonNull;

/** A call to another app got no answer that can be used. The message names the host, and no secret. */
public final class CallFailure extends RuntimeException {
    public enum Kind {
        /** By the address guard. */
        REFUSED,
        UNSENT,
        /** The app may have acted on it. */
        UNANSWERED
    }

    private final Kind kind;

    private CallFailure(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    static CallFailure refused(String message) {
        return new CallFailure(Kind.REFUSED, message);
    }

    public static CallFailure unsent(String message) {
        return new CallFailure(Kind.UNSENT, message);
    }

    public static CallFailure unanswered(String message) {
        return new CallFailure(Kind.UNANSWERED, message);
    }

    public Kind kind() {
        return kind;
    }

    public String text() {
        return requireNonNull(getMessage());
    }
}
