package dev.wardroom.monitor.integration;

import dev.wardroom.contracts.form.Field;
import dev.wardroom.contracts.form.Field.FieldType;
import dev.wardroom.platform.form.Forms;
import dev.wardroom.platform.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What an edit does to an integration's settings, free of I/O. */
final class SettingsChange {
    private SettingsChange() {}

    /** A secret that is left out stands, unless it would go to a new server. An empty one is removed. */
    static Map<String, String> apply(List<Field> fields, Map<String, String> before, Map<String, String> given) {
        Map<String, String> merged = new HashMap<>(given);
        List<Field> kept = fields.stream()
                .filter(field -> field.secret() && given.get(field.name()) == null && before.containsKey(field.name()))
                .toList();
        kept.forEach(field -> merged.put(field.name(), before.get(field.name())));
        fields.stream()
                .filter(field -> field.type() == FieldType.URL)
                .forEach(field -> merged.computeIfPresent(
                        field.name(), (name, address) -> unmask(field, address, before.getOrDefault(name, ""))));
        Map<String, String> after = Forms.check(fields, merged, "settings");
        for (Field field : kept) {
            if (field.type() != FieldType.URL && readdressed(fields, before, after)) {
                throw Problem.invalid("An address has changed, so enter " + field.label() + " again, or clear it.");
            }
        }
        return after;
    }

    private static String unmask(Field field, String address, String before) {
        if (address.equals(AddressKeys.mask(before))) {
            return before;
        }
        if (address.contains("=" + AddressKeys.MASK)) {
            throw Problem.invalid(field.label() + " has changed, so enter its key again in place of the stars.");
        }
        return address;
    }

    static boolean readdressed(List<Field> fields, Map<String, String> before, Map<String, String> after) {
        return fields.stream()
                .filter(field -> field.type() == FieldType.URL && after.containsKey(field.name()))
                .anyMatch(field -> !Objects.equals(before.get(field.name()), after.get(field.name())));
    }
}
