package dev.wardroom.contracts.chat;

public enum Delivery {
    SENDING,
    DELIVERED,
    /** A crash left it unknown whether the agent got it. It is never sent again unasked. */
    UNCONFIRMED,
    /** The turn ended before the agent got it. */
    UNDELIVERED
}
