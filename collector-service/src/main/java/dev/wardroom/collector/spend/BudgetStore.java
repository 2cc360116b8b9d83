package dev.wardroom.collector.spend;

import dev.wardroom.contracts.spend.Cap;
import dev.wardroom.platform.storage.Row;
import java.util.List;
import org.jdbi.v3.core.Handle;

final class BudgetStore {
    private BudgetStore() {}

    static List<Cap> all(Handle db) {
        return db.select("select cap from budget order by created_at")
                .map((row, _) -> Row.json(row, "cap", Cap.class))
                .list();
    }
}
