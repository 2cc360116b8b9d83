package dev.wardroom.monitor.agent;

/** An answer does not have the shape that was asked for. */
public final class Misshapen extends Exception {
    Misshapen(String why) {
        super(why, null, false, false);
    }
}
