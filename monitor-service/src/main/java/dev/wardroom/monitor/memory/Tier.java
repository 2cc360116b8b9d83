package dev.wardroom.monitor.memory;

public enum Tier {
    SHORT(0),
    LONG(3),
    CORE(8);

    /** How many references earn it. */
    final int references;

    Tier(int references) {
        this.references = references;
    }
}
