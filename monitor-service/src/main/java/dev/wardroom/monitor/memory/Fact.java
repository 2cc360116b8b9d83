package dev.wardroom.monitor.memory;

import dev.wardroom.contracts.Lines;
import dev.wardroom.platform.problem.Require;

public record Fact(String key, String text) {
    public Fact {
        key = Lines.oneLine(Require.name(key, "key"));
        text = Require.filled(text, "text", 2000);
    }
}
